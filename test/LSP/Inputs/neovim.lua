-- Drives the server through Neovim's own client, as editors/neovim/hivec.lua sets it up, and prints what a user sees.
local function say(...)
  io.write(table.concat({ ... }, " "), "\n")
end

local function await(what, condition)
  assert(vim.wait(60000, condition, 10), "waiting for " .. what)
end

local function edit(file)
  vim.cmd.edit(file)
  await("the client of " .. file, function()
    local client = vim.lsp.get_clients({ bufnr = 0, name = "hivec" })[1]
    return client and client.initialized
  end)
end

local function go_to(text)
  assert(vim.fn.search("\\V" .. text, "cw") > 0, "no " .. text)
end

local function await_text(text)
  await(text, function()
    return vim.fn.search("\\V" .. text, "cnw") > 0
  end)
  say(vim.fn.getline(vim.fn.search("\\V" .. text, "cnw")))
end

local function await_errors(file, count)
  local buffer = vim.fn.bufadd(file)
  local only = { severity = vim.diagnostic.severity.ERROR }
  await(count .. " errors in " .. file, function()
    return #vim.diagnostic.get(buffer, only) == count
  end)
  vim.fn.bufload(buffer)
  for _, each in ipairs(vim.diagnostic.get(buffer, only)) do
    local marked = vim.api.nvim_buf_get_text(buffer, each.lnum, each.col, each.end_lnum, each.end_col, {})[1]
    say(file, "[" .. marked .. "]", each.code, vim.split(each.message, "\n")[1])
  end
end

local function take_action(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
end

edit("jobs/spending.hql")
say("encoding", vim.lsp.get_clients()[1].offset_encoding)
vim.cmd([[%s/SELECT c.name/SELECT \/* 😀 *\/ c.nmae/]])
await_errors("jobs/spending.hql", 1)
go_to("nmae")
take_action("Change")
await_text("*/ c.name")
await_errors("jobs/spending.hql", 0)

go_to("totals.total")
vim.lsp.buf.rename("sums")
await_text("sums.total")

go_to("amount")
vim.lsp.buf.hover()
await("the hover", function()
  return #vim.api.nvim_list_wins() > 1
end)
say(unpack(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, -1, true)))
vim.api.nvim_win_close(vim.api.nvim_list_wins()[2], true)

local plan
vim.notify = function(message)
  plan = message
end
take_action("Show")
await("the plan", function()
  return plan ~= nil
end)
say(plan:match("STAGE PLANS"), plan:match("name: shop.spending"))

vim.fn.append("$", "SELECT c.address. FROM customers c")
go_to(" FROM customers c\\$")
local place = vim.lsp.util.make_position_params(0, "utf-8")
local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", place, 60000))
for _, item in ipairs(answer.result.items) do
  say("offered", item.label, item.detail)
end
vim.cmd("$delete")

go_to("amount")
vim.lsp.buf.references(nil, {
  on_list = function(list)
    vim.fn.setqflist(list.items)
  end,
})
await("the references", function()
  return #vim.fn.getqflist() > 0
end)
for _, each in ipairs(vim.fn.getqflist()) do
  say("used at", vim.fn.fnamemodify(vim.fn.bufname(each.bufnr), ":."), each.lnum)
end

vim.lsp.buf.definition()
await("the definition", function()
  return vim.fn.expand("%:t") == "shop.hql"
end)
say("defined at", vim.fn.expand("%:."), vim.fn.line("."), vim.fn.expand("<cword>"))

edit("schema/shop.hql")
vim.cmd([[%s/amount DECIMAL/price DECIMAL/]])
await_errors("jobs/spending.hql", 1)

edit("bin/report.sh")
await_errors("bin/report.sh", 1)
vim.cmd([[%s/o.amount/o.price/]])
await_errors("bin/report.sh", 0)

local client = vim.lsp.get_clients()[1]
client:stop()
await("the end of the server", function()
  return client.rpc.is_closing()
end)
say("done")
