-- Chamber 11, no hunger, no orcs and one Loot, and then the dice for it.
local function finding(dice)
  return play("orcstabber"):send("join Hob farmer duty", "next dice 1 1  1 1  1 1  6 " .. dice)
end

test("the cheese is worth 1d6", function()
  expect(finding("5"):send("next row loot cheese", "go").view.wealth, 5)
end)

test("the fork stands where the spoon did", function()
  expect(finding("2 1"):send("go").view.loot, { "fork" })
end)

test("the crown's number is rolled again", function()
  expect(finding("5 5  1 1"):send("go").view.loot, { "medal" })
end)
