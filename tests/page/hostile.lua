-- Every piece of text that a game can give the page, as markup that must stay text.

local function bait(where)
  return ('<img src=x onerror="document.title=`%s`"><b class=bait>%s</b>'):format(where, where)
end

local game = sporran.game({
  id = "hostile",
  name = bait("name"),
  help = bait("help"),
  credit = bait("credit"),
  opening = "join",
  actors = function(state)
    return state.people
  end,
})

game:state({ people = {} })
game:rule({ id = "rule", title = bait("title"), text = bait("rule") })
game:ending({ id = "over", text = bait("ending") })

for _, hook in ipairs({ "sheet", "prompt" }) do
  game:on(hook, function()
    say("{}", bait(hook))
  end)
end

game:command({
  id = "join",
  args = { { id = "name", kind = "name", text = bait("argument") } },
  run = function(state, name)
    table.insert(state.people, { name = name })
    say("{} joins.", name)
  end,
})

game:move({
  id = "shut",
  name = bait("move"),
  when = function()
    return false, bait("why")
  end,
  run = function() end,
})

game:move({
  id = "stir",
  help = bait("move-help"),
  run = function()
    show("heading", "{}", bait("heading"))
    say("{}", ("W"):rep(300))
    roll("1d6", bait("label"), 1, bait("modifier"))
    sporran.bag({ bait("card") }):draw(1)
    show_clock(bait("clock"), 1, 4)
    outcome("__proto__", "{}", bait("outcome"))
    if ask({ id = "pick", text = bait("question"), from = { bait("option"), "refuse" } }) == "refuse" then
      refuse("{}", bait("refusal"))
    end
    finish("over")
  end,
})
