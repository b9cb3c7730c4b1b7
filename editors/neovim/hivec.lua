vim.filetype.add({ extension = { hql = "sql", hive = "sql", hiveql = "sql", q = "sql" } })
vim.lsp.config("hivec", {
  cmd = { "hivec", "lsp" },
  filetypes = { "sql", "sh", "python" },
  root_markers = { "hivec.yaml", ".git" },
})
vim.lsp.enable("hivec")
