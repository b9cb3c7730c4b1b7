hivec_tool(hivec)
