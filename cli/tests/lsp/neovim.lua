-- Uses the server as a user of Neovim does. An error here fails the test.
if vim.lsp.config then
  dofile('setup.lua')
end
vim.cmd('edit lib/RoomParts.td')
if not vim.lsp.config then
  vim.lsp.buf_attach_client(0, vim.lsp.start_client({ cmd = { 'tdlab', 'lsp' }, root_dir = vim.fn.getcwd() }))
end
local part = vim.api.nvim_get_current_buf()

local function wait(what, holds)
  assert(vim.wait(60000, holds, 10), 'never saw ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get(part)))
end
local function same(got, wanted)
  assert(vim.deep_equal(got, wanted), vim.inspect(got) .. ' is not ' .. vim.inspect(wanted))
end
local function has(text, piece)
  assert(text:find(piece, 1, true), text .. ' lacks ' .. piece)
end
local function line(number)
  return vim.api.nvim_buf_get_lines(part, number - 1, number, true)[1]
end
local function append(text)
  vim.api.nvim_buf_set_lines(part, -1, -1, true, { text })
end
local function errors()
  return vim.diagnostic.get(part)
end

-- Asks with the cursor after the first `text` of a line.
local function send(method, number, text, more)
  local _, column = line(number):find(text, 1, true)
  vim.api.nvim_win_set_cursor(0, { number, column })
  local parameters = vim.tbl_extend('force', vim.lsp.util.make_position_params(0, 'utf-16'), more or {})
  local _, reply = next(assert(vim.lsp.buf_request_sync(part, 'textDocument/' .. method, parameters, 60000)))
  return reply
end
local function ask(...)
  local reply = send(...)
  return (assert(reply.result, vim.inspect(reply)))
end
local function places(locations)
  return vim.tbl_map(function(it)
    return vim.fn.fnamemodify(vim.uri_to_fname(it.uri), ':t') .. ':' .. (it.range.start.line + 1)
  end, locations)
end
local function labels(items, key)
  return vim.tbl_map(function(it) return it[key or 'label'] end, items)
end
local function lines(first, last)
  return { range = { start = { line = first - 1, character = 0 }, ['end'] = { line = last, character = 0 } } }
end

-- Unsaved text in a part gets its one error, through the root, and the fix mends it.
append('def Hall : Lamp<9> { let Wats = 1; }')
wait('the error', function() return #errors() == 1 end)
same({ errors()[1].lnum, errors()[1].col, errors()[1].code }, { 3, 25, 'unknown-field' })
local fixes = ask('codeAction', 4, 'Wa', vim.tbl_extend('force', lines(4, 4), { context = { diagnostics = {} } }))
vim.lsp.util.apply_workspace_edit(fixes[1].edit, 'utf-16')
same(line(4), 'def Hall : Lamp<9> { let Watts = 1; }')
wait('no error', function() return #errors() == 0 end)

local everywhere = { context = { includeDeclaration = true } }
same(places(ask('references', 2, 'Wa', everywhere)), { 'RoomParts.td:2', 'RoomParts.td:3', 'RoomPlan.td:2' })
same(places(ask('references', 3, 'Wall', everywhere)), { 'RoomParts.td:3' })
has(ask('hover', 3, 'Wall').contents.value, 'Watts = 14')
has(ask('hover', 1, ': La').contents.value, 'Gives light.')
same(places(ask('definition', 3, 'Wall')), { 'RoomParts.td:2', 'Lamps.td:5' })
same(ask('completion', 4, 'let Wat').items[1].label, 'Watts')
local help = ask('signatureHelp', 1, '40, ')
same({ help.signatures[1].label, help.activeParameter }, { 'Lamp<int watts, string colour = "white">', 1 })
same(labels(ask('documentSymbol', 1, 'def'), 'name'), { 'Desk', 'Wall', 'favourite', 'Hall' })
same(labels(ask('inlayHint', 1, 'def', lines(1, 1))), { 'watts =', 'colour =' })
-- The keyword `def` stands after ten units of UTF-16, and `Desk` is declared after it.
same(vim.list_slice(ask('semanticTokens/full', 1, 'def').data, 1, 10), { 0, 10, 3, 7, 0, 0, 4, 4, 4, 1 })

-- A file that is not open changes on the disk.
local header = vim.fn.readfile('include/lamps/Lamps.td')
vim.fn.writefile(vim.tbl_map(function(it) return (it:gsub('Pair', 'Couple')) end, header), 'include/lamps/Lamps.td')
wait('the lost multiclass', function() return #errors() > 0 end)
has(errors()[1].message, '`Pair`')
vim.fn.writefile(header, 'include/lamps/Lamps.td')
wait('the multiclass again', function() return #errors() == 0 end)

append('def   Lobby:Lamp<1>;')
vim.lsp.util.apply_text_edits(ask('formatting', 1, 'def', { options = { tabSize = 8, insertSpaces = false } }), part, 'utf-16')
same(line(5), 'def Lobby : Lamp<1>;')

local refusal = send('rename', 3, 'Wall', { newName = 'Other' })
has((refusal.err or refusal.error).message, 'pasted together')
vim.lsp.util.apply_workspace_edit(ask('rename', 2, 'Wa', { newName = 'Porch' }), 'utf-16')
same({ line(2), line(3) }, { 'defm Porch : Pair<7>;', 'defvar favourite = PorchRight;' })
same(vim.fn.getbufline('lib/RoomPlan.td', 2), { 'defvar planned = PorchLeft;' })

vim.cmd('qall!')
