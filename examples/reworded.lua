-- Other words for the same rules. `change` sets the fields that it names, and leaves the rest.

local drowword = require("drowword")

drowword:change("moves", "steal", {
  success = "Yoink.",
  failure = "Every pan in the kitchen comes down, one after another.",
})

drowword:change("bands", "success", { name = "Flawless" })
drowword:change("endings", "home", { text = "Boots off, kettle on." })
