hivec_tool(hivec USES CLI)
