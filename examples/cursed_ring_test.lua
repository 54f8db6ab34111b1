local function wearing()
  return play("orcstabber"):send("join Hob farmer college", "gm give black_ring")
end

test("it helps a stab, and hinders flight", function()
  expect(wearing():send("gm set orcs standard", "next dice 3 3", "stab").band, "mixed")
  expect(wearing():send("gm set orcs standard", "next dice 4 4", "flee").band, "failure")
end)

test("it cannot be dropped", function()
  expect_text(wearing():refused("drop black_ring"), "cursed")
end)

test("starving takes 2 Harm", function()
  expect(wearing():send("gm set hunger hungry", "next dice 1 1  6 6  1 1  1", "go").view.harm, 2)
end)
