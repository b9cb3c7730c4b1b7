hivec_tool(hivec-server USES Server)
