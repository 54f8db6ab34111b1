-- Puts Lua's syntax errors into plain words. Lua reports where it gave up, which is often past the slip.

local syntax = {}

---Slips that show in the line itself, once its text and comment are taken out.
local SLIPS = {
  { "\u{201C}", 'These are curly quotes, as a word processor types them. Lua needs straight ones: "like this".' },
  { "\u{201D}", 'These are curly quotes, as a word processor types them. Lua needs straight ones: "like this".' },
  { "\u{2018}", "These are curly quotes, as a word processor types them. Lua needs straight ones: 'like this'." },
  { "\u{A0}", "This line has a no-break space, as web pages use. Delete its spaces and type them again." },
  { "\u{2013}", "This is a long dash, as a word processor types it. Lua needs - for minus, and -- for a comment." },
  { "\u{2014}", "This is a long dash, as a word processor types it. Lua needs - for minus, and -- for a comment." },
  { "^%s*```", "This line marks code on a web page, and is not Lua. Delete it." },
  { "^%s*//", "A comment starts with -- in Lua, not with //." },
  { "^%s*/%*", "A comment starts with -- in Lua, not with /*." },
  { "^%s*#", "A comment starts with -- in Lua, not with #." },
  { "!=", 'Lua writes "is not equal to" as ~=, not as !=.' },
  { "===", 'Lua writes "is equal to" as ==.' },
  { "=[<>]", "Write the = last: >= or <=." },
  { "&&", "Lua writes && as `and`." },
  { "||", "Lua writes || as `or`." },
  { "!", "Lua writes ! as `not`." },
  { "([%w_.]+)%s*([-+*/])=", "Lua has no %2=. Write it out: %1 = %1 %2 ..." },
  { "([%w_.]+)%+%+", "Lua has no ++. Write it out: %1 = %1 + 1" },
  { "^%s*elif%s", "Lua writes `elif` as `elseif`." },
  { "^%s*elsif%s", "Lua writes `elsif` as `elseif`." },
  { "^%s*endif%f[%W]", "Every block closes with a plain `end`." },
  { "^%s*([%a_][%w_]*):%s+[^(]*$", "A field is written with =, not with a colon: %1 = ..." },
  { '^%s*""%s*[:=]', "A field's name has no quotes, and = comes after it: name = value." },
  { "^%s*(%u%l+)%s+[%a_][%w_.]*%s*[=(]", "Lua's own words are all in lower case, and `%1` is none of them." },
  { "=%s*%[[^[=]", "A list goes in { }, not in [ ]." },
}

---@param line string
---@return string
local function code_of(line)
  return (line:sub(1, 500):gsub("\\.", ""):gsub('"[^"]*"', '""'):gsub("'[^']*'", '""'):gsub("%s*%-%-.*", ""))
end

---@param lines string[]
---@param number integer
---@return integer number
---@return string code
local function line_before(lines, number)
  repeat
    number = number - 1
  until number <= 1 or code_of(lines[number] or ""):find("%S")
  return math.max(number, 1), code_of(lines[number] or "")
end

---The first block from `first` on whose indentation ends without an `end`.
---@param lines string[]
---@param first integer
---@param last integer
---@return integer? line
local function unclosed_block(lines, first, last)
  local open = {}
  for number = first, math.min(last, #lines) do
    local depth, code = code_of(lines[number]):match("^%s*()(.*)")
    local top = open[#open]
    if top and code ~= "" and depth <= top.depth then
      if depth < top.depth or not (code:find("^end%f[%W]") or code:find("^else")) then
        return top.line
      end
      open[#open] = nil
    end
    if code:find("%f[%w]then$") or code:find("%f[%w]do$") or code:find("function[^(]*%b()$") or code == "else" then
      open[#open + 1] = { depth = depth, line = number }
    end
  end
  return open[1] and open[#open].line
end

local BLOCK_WORDS = { ["function"] = 1, ["if"] = 1, ["do"] = 1, ["end"] = -1 }

---@param lines string[]
---@param last integer
---@return integer
local function open_blocks(lines, last)
  local count = 0
  for number = 1, math.min(last, #lines) do
    for word in code_of(lines[number]):gmatch("[%w_]+") do
      count = count + (BLOCK_WORDS[word] or 0)
    end
  end
  return count
end

---@param lines string[]
---@param last integer
---@return integer? line
local function unclosed_brace(lines, last)
  local open = {}
  for number = 1, math.min(last, #lines) do
    for brace in code_of(lines[number]):gmatch("[{}]") do
      open[brace == "{" and #open + 1 or #open] = brace == "{" and number or nil
    end
  end
  return open[#open]
end

---@param lines string[]
---@param number integer
---@param opened integer
---@param otherwise integer The line to show if the indentation gives nothing away.
---@return string message
---@return integer line
local function missing_end(lines, number, opened, otherwise)
  for at = opened, math.min(number, #lines) do
    if code_of(lines[at]):find("^%s*else%s+if%s") then
      return "Write `elseif` as one word. `else if` starts a second block, which needs an `end` of its own.", at
    end
  end
  return "An `end` is missing: the block that starts here is never closed.",
    unclosed_block(lines, opened, number) or otherwise
end

---@param lines string[]
---@param number integer
---@param opened integer
---@param closer string
---@param near string
---@return string message
---@return integer line
local function missing_closer(lines, number, opened, closer, near)
  local code = code_of(lines[number] or "")
  local before, earlier = line_before(lines, number)
  local starts_line = (lines[number] or ""):match("^%s*(.*)"):sub(1, #near) == near
  local is_item = code:find("^%s+[%w_]+%s*=") or code:find('^%s+[{"]')
  if starts_line and is_item and not earlier:find("[,{(]$") then
    return "A comma is missing at the end of this line.", before
  elseif near == "<eof>" or near == ")" or near == "}" or near == "end" or starts_line then
    return ("A `%s` is missing: the `%s` here is never closed."):format(closer, closer == "}" and "{" or "("), opened
  elseif code:find('""%a') then
    return "A quote mark inside this text ends it early. Write it as \\\" or \\', or use the other kind outside.",
      number
  end
  return ("A comma is missing before `%s`, or `..` if text is to be joined."):format(near), number
end

---@param said string What Lua says, up to "near".
---@param near string
---@param lines string[]
---@param number integer
---@return string message
---@return integer? line
local function diagnose(said, near, lines, number)
  local code, wanted = code_of(lines[number] or ""), said:match("^'(.-)' expected")
  local opened = tonumber(said:match("at line (%d+)")) or number
  local before, earlier = line_before(lines, number)
  local is_closing = code:find("^%s*[})]") or code:find("end%s*[,})]") or code:find("function.*[})]$")
  if said:find("^unfinished long") then
    return "The [[ here is never closed with ]].", opened
  elseif said:find("^unfinished string") then
    return "This text has no closing quote. Text must end on the line where it starts, or go in [[ ]]."
  elseif said:find("^invalid escape") then
    return "A backslash in text is written twice: \\\\."
  elseif said:find("^malformed number") then
    return ('`%s` is not a number. Dice and other text go in quotes: "%s".'):format(near, near)
  elseif near == "=" and (wanted == "then" or wanted == "do" or code:find("^%s*return%s") or code:find("^%s*if%s")) then
    return "Use == to compare. A single = sets a value."
  elseif wanted == "then" or wanted == "do" then
    local is_here = code:find("%f[%w]if%f[%W]") or code:find("elseif") or code:find("^%s*for") or code:find("^%s*while")
    return ("`%s` is missing after this condition."):format(wanted), is_here and number or before
  elseif wanted == "end" and earlier:find("^%s*return%f[%W]") and code:find("^%s+[%a_]") then
    return "Nothing can follow `return` in its block. Is an `end` missing after this line?", before
  elseif wanted == "end" then
    return missing_end(lines, number, opened, opened)
  elseif wanted == "}" or wanted == ")" then
    return missing_closer(lines, number, opened, wanted, near)
  elseif said:find("<eof>") and near == "end" then
    return "This `end` has no block to close. There is one too many, here or above."
  elseif near:find("^[,})]$") and open_blocks(lines, number) > 0 and is_closing then
    return missing_end(lines, number, 1, number)
  elseif (near == ")" or near == "<eof>") and unclosed_brace(lines, number) then
    return "A `}` is missing: the `{` here is never closed.", unclosed_brace(lines, number)
  elseif near == "<eof>" then
    return "The file ends in the middle of something. Is this line finished?", (line_before(lines, #lines + 1))
  elseif said:find("^unexpected") and near:find("^%l+$") and code:find(near .. "%s*=[^=]") then
    return ("`%s` is one of Lua's own words, so it cannot be a name. Pick another."):format(near)
  elseif near:find("^<\\%d+>$") then
    return "Lua allows only plain letters outside quotes. Put text in quotes, and keep names to a-z."
  elseif said:find("^syntax error") then
    local is_above = (lines[number] or ""):match("^%s*(.*)"):sub(1, #near) == near
    return "Lua cannot read this line. A call needs ( ), a value is set with =, and a comment starts with --.",
      is_above and before or number
  end
  return ("Lua did not expect `%s` here. Look for a missing or extra comma, bracket or quote just before it."):format(
    near
  )
end

---@param message string
---@param lines string[] The file.
---@param number integer
---@return string? message Nil if this is not a syntax error.
---@return integer? line Where the slip most likely is.
function syntax.reword(message, lines, number)
  local said, near = message:match("^(.-) near '(.*)'$")
  if not said then
    said, near = message:match("^(.-) near (<eof>)$")
  end
  if not said or said:find("^too many") or said:find("overflow") then
    return nil
  end
  local code = code_of(lines[number] or "")
  for at, slip in ipairs(SLIPS) do
    local found = { code:match(slip[1]) }
    -- After a lone quote mark the rest of the line is text, where only another quote mark matters.
    if found[1] and (at <= 2 or not said:find("^unfinished")) then
      return (slip[2]:gsub("%%(%d)", { ["1"] = found[1], ["2"] = found[2] }))
    end
  end
  return diagnose(said, near, lines, number)
end

return syntax
