-- Where the night takes you.

local drowword = require("drowword")

return drowword:table({
  id = "places",
  name = "Places",
  repeats = false,
  fields = { about = "string?" },
  {
    text = "The street in Stromness",
    about = "One flagged street, laid out by a cow. Every house has its own pier, and every window its own aunt.",
  },
  {
    text = "St Magnus Cathedral",
    about = "Red stone, yellow stone, and a saint in one of the pillars. Holy ground makes your feet itch.",
  },
  {
    text = "The Ring of Brodgar",
    about = "Great stones stand about in the heather. Two are relations of yours who stayed out for just one more.",
  },
  {
    text = "The laird's house at Skaill",
    about = "Twenty rooms and one fire. A storm left a Stone Age village on the lawn, and it has the better dresser.",
  },
  {
    text = "A wedding barn in Harray",
    about = "It is the third night. The bride's cog has been round so often that it now goes by itself.",
  },
  {
    text = "The distillery above Kirkwall",
    about = "Peat reek and ten thousand casks. The angels take a share, and nobody calls them a menace.",
  },
  {
    text = "The kelp shore at Birsay",
    about = "The pits are smouldering and the tide is out. You could find the place by smell from Norway.",
  },
  {
    text = "A wreck under the crags of Yesnaby",
    about = "She struck at six. By seven the parish had saved the cargo, and by nine somebody thought of the crew.",
  },
  {
    text = "The manse at Orphir",
    about = "The coldest house in the county, and proud of it. The garden has a tree. Folk come on Sundays to look.",
  },
  {
    text = "The Dounby Show after dark",
    about = "Wet canvas and trampled rosettes. The judging of the scones has ended two friendships and a lease.",
  },
  {
    text = "Inside Maeshowe",
    about = "Five thousand years of solemn dark, on which some Vikings have carved remarks about Ingibjorg.",
  },
  {
    text = "The meal mill at Tormiston",
    about = "The wheel drips and the kiln ticks. Bere meal lies on everything, and takes a lovely footprint.",
  },
  {
    text = "The ferry inn at Houton",
    about = "The boat for Hoy leaves as soon as the wind drops. Some of the guests have had children while waiting.",
  },
  {
    text = "A croft at the end of Deerness",
    about = "Folk at one end, kye at the other, and a fire in the middle that has not been out since the Earls.",
  },
  {
    text = "The Earl's Palace in Kirkwall",
    about = "The finest house in Scotland, built for nothing by folk who were asked nicely. It wants a roof.",
  },
  {
    text = "The Lammas Market",
    about = "Three days of cheapjacks and gingerbread. Half the county is engaged, and will be told to whom.",
  },
  {
    text = "The peat hill of Harray",
    about = "Miles of Orkney, cut in slices and stood up to dry. Every slice is known to its owner.",
  },
  {
    text = "The smiddy at Finstown",
    about = "Cold iron on every wall. You keep your elbows in, like a bishop in a byre.",
  },
  {
    text = "A wake in Firth",
    about = "The best night that the house has had in years. The host is on the table, and looking well.",
  },
  {
    text = "The Broch of Gurness",
    about = "A tower with no top, round a well with no bottom. Whoever they were afraid of never came.",
  },
  {
    text = "The bank in Albert Street",
    about = "Mahogany, brass and hush. The farmers keep their money at home, but come in to be warm.",
  },
  {
    text = "The herring station at Holm",
    about = "Ten thousand barrels, and a gull for each. The very moonlight has scales on it.",
  },
})
