hivec_tool(hivec-server LINK hivecServer)
