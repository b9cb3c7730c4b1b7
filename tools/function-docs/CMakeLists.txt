hivec_tool(function-docs USES Basic Functions NO_INSTALL)
