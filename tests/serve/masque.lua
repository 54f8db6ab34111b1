-- Every secret here is marked: `zq`, then the name of the only guest who may know it, or `GM`.

local game = sporran.game({
  id = "masque",
  opening = "join",
  actors = function(state)
    return state.guests
  end,
})

game:state({ guests = {}, is_dealt = false, plot = "", bows = 0 })
game:option({ id = "seconds", default = 60 })
game:ending({ id = "unmasked", text = "The masks come off." })
game:table({ id = "gossip", "The duke snores", "The wine is watered" })

local function guests(state)
  return state.guests
end

local function is_dealt(state)
  return state.is_dealt, "No masks yet."
end

local function seconds(state)
  return state.options.seconds
end

game:command({
  id = "join",
  weight = 0,
  args = { { id = "name", kind = "name" } },
  run = function(state, name)
    state.actor = { name = name, mask = "none" }
    table.insert(state.guests, state.actor)
    say("{} arrives.", name)
  end,
})

game:command({
  id = "rename",
  weight = 0,
  args = { { id = "name", kind = "name" } },
  run = function(state, name)
    say("{} is really {}.", state.actor.name, name)
    state.actor.name = name
  end,
})

game:command({
  id = "leave",
  weight = 0,
  run = function(state)
    for at, guest in ipairs(state.guests) do
      if guest == state.actor then
        say("{} leaves.", table.remove(state.guests, at))
        state.actor = state.guests[1]
        return
      end
    end
  end,
})

game:command({
  id = "deal",
  run = function(state)
    state.is_dealt, state.plot, state.box = true, "zqGM", sporran.bag({ "zqGM", "other" })
    for at, guest in ipairs(state.guests) do
      only_for(guest, function()
        guest.mask, guest.is_thief = "zq" .. guest.name, at == 1
        say("Your mask is {}.", guest.mask)
        roll("1d6", guest.mask)
      end)
    end
  end,
})

game:move({
  id = "bow",
  run = function(state)
    state.bows = state.bows + 1
    outcome(roll("1d6") > 4 and "graceful" or "stiff", "{} bows.", state.actor)
  end,
})

game:move({
  id = "pilfer",
  when = function(state)
    return state.actor and state.actor.is_thief, "Not with your mask, " .. (state.actor and state.actor.mask or "")
  end,
  run = function()
    outcome("taken", "Something is missing.")
  end,
})

game:move({
  id = "scheme",
  when = is_dealt,
  args = { { id = "plan", kind = "text" } },
  run = function(state, plan)
    only_for(state.actor, function()
      local how = ask({ id = "how", text = "How, {}?", from = { "softly", state.actor.mask } }, state.actor.mask)
      say("You plan {}, {}.", plan, how)
    end)
  end,
})

game:move({
  id = "confide",
  when = is_dealt,
  run = function(state)
    ask_all(state.guests, { id = "confidence", kind = "text", optional = true, seconds = seconds })
    say("Everybody has whispered.")
  end,
})

game:move({
  id = "agree",
  run = function(state)
    local picks = ask_all(state.guests, { id = "dance", from = { "reel", "jig" } })
    for _, pick in ipairs(picks) do
      if pick ~= picks[1] then
        refuse("You must all pick the same dance.")
      end
    end
    say("They dance a {}.", picks[1])
  end,
})

game:move({
  id = "riddle",
  run = function()
    local answer, why = ask({ id = "riddle", kind = "text", optional = true, seconds = seconds })
    say("The riddle ends: {}.", answer or why)
  end,
})

game:move({
  id = "pry",
  when = is_dealt,
  args = { { id = "guest", from = guests } },
  run = function(_, guest)
    only_for(guest, function()
      refuse("Not while you wear {}.", guest.mask)
    end)
  end,
})

game:move({
  id = "stumble",
  when = is_dealt,
  run = function(state)
    print(state.plot)
    error("tripped over " .. state.plot)
  end,
})

game:move({
  id = "unmask",
  when = is_dealt,
  run = function(state)
    -- The ending lays the state open. What was said in private stays so.
    state.plot, state.box = "", nil
    for _, guest in ipairs(state.guests) do
      guest.mask = "none"
    end
    finish("unmasked")
  end,
})

game:on("prompt", function(state)
  say("{}", state.actor and state.actor.mask or "")
end)
