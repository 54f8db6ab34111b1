local function start()
  return play("orcstabber"):send("join Bob thief college")
end

test("gm set reaches every name in the view", function()
  local game = start():send("leave")
  local lists = { orcs = { "elite", "child" }, loot = { "medal", "crown" } }
  local words =
    { name = "Al", background = "guard", motive = "green", chamber = "mine", hunger = "hungry", tried = true }
  for name in pairs(game.view) do
    local wanted = lists[name] or words[name] or 3
    game:send("gm set " .. name .. " " .. (lists[name] and table.concat(lists[name], " ") or tostring(wanted)))
    expect({ name, game.view[name] }, { name, wanted })
  end
end)

test("gm set refuses what the sheet cannot hold", function()
  local game = start()
  expect_text(game:refused("gm set harm 8"), "from 0 to 7")
  expect_text(game:refused("gm set rations -1"), "whole number")
  expect_text(game:refused("gm set hunger peckish"), "fed, hungry or starving")
  expect_text(game:refused("gm set orcs goblin"), "child, standard and elite")
  expect_text(game:refused("gm set living 4"), "settled on leaving")
end)

test("setting the seventh Harm kills", function()
  expect(start():send("gm set harm 7").ending, "killed")
end)

test("the GM can force a band", function()
  expect(start():send("gm force success", "next dice 1 1", "try").band, "success")
end)
