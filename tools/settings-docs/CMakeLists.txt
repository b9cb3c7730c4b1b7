hivec_tool(settings-docs USES Basic NO_INSTALL)
