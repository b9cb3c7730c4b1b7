hivec_tool(hivesql USES SchemaTools)
