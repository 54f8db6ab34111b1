-- The rules for main.rs, which provides sporran.tower.

local game = sporran.game({ id = "tower" })

game:ending({ id = "fallen", text = "The tower falls, and so do you." })

game:on("start", function(state)
  ---@diagnostic disable-next-line: undefined-field
  state.tower = sporran.tower(20)
end)

game:move({
  id = "dare",
  run = function(state)
    if state.tower:pull() then
      outcome("stands", "It sways, and stands. {} pulled.", state.tower:pulled())
    else
      outcome("falls")
      finish("fallen")
    end
  end,
})
