"""The spells that have no recipe: those that are only told, and those that the GM rules on."""

#: The catalogue entry that performs a spell with no bearing on a fight.
NARRATE = "narrated spell"

#: The GM is told, since only they know the answer, but the round does not wait for it.
INQUIRIES = frozenset({
    "Arcane Eye", "Augury", "Clairvoyance", "Commune", "Commune With Nature",
    "Detect Evil and Good", "Detect Magic", "Detect Poison and Disease", "Divination",
    "Find Traps", "Find the Path", "Identify", "Legend Lore", "Locate Animals or Plants",
    "Locate Creature", "Locate Object", "Sending", "Speak with Dead",
})  # fmt: skip

#: They have no bearing on a fight, so the story tells of the casting and the round goes on.
NARRATED = INQUIRIES | {
    # Tricks and chores.
    "Create Food and Water", "Druidcraft", "Floating Disk", "Gentle Repose", "Mage Hand",
    "Mending", "Prestidigitation", "Purify Food and Drink", "Thaumaturgy", "Unseen Servant",
    # Light, sight and breath, which are taken for granted.
    "Continual Flame", "Dancing Lights", "Darkvision", "Light", "Water Breathing",
    # Talk.
    "Animal Messenger", "Comprehend Languages", "Illusory Script", "Magic Mouth", "Message",
    "Speak with Animals", "Telepathic Bond", "Tongues",
    # Secrecy.
    "Alarm", "Arcanist's Magic Aura", "Disguise Self", "Nondetection",
    # Provision for another day.
    "Clone", "Instant Summons", "Secret Chest",
}  # fmt: skip

#: By how each could bear on a fight. They are put to the GM whole.
RULED = {
    "It forces a save or a contest, or can do harm": (
        "Antipathy/Sympathy", "Contact Other Plane", "Detect Thoughts", "Dispel Evil and Good",
        "Levitate", "Magic Jar", "Reverse Gravity", "Scrying", "Seeming", "Telekinesis",
        "Zone of Truth",
    ),
    "It changes what a creature is, or can do": (
        "Alter Self", "Animal Shapes", "Awaken", "Contingency", "Gaseous Form", "Glibness", "Jump",
        "Shapechange", "Spider Climb", "Time Stop", "True Polymorph", "Water Walk", "Wind Walk",
        "Wish",
    ),
    "It takes a creature away, or brings one": (
        "Astral Projection", "Blink", "Demiplane", "Etherealness", "Gate", "Magnificent Mansion",
        "Meld Into Stone", "Phantom Steed", "Planar Ally", "Plane Shift", "Rope Trick", "Sequester",
        "Teleport", "Teleportation Circle", "Transport via Plants", "Tree Stride", "Word of Recall",
    ),
    "It keeps creatures or magic out, or in": (
        "Antilife Shell", "Antimagic Field", "Forcecage", "Globe of Invulnerability",
        "Guards and Wards", "Hallow", "Magic Circle", "Private Sanctum", "Tiny Hut",
        "Wall of Force", "Wall of Stone",
    ),
    "It changes the ground, a door, a fog or a darkness": (
        "Arcane Lock", "Control Weather", "Create or Destroy Water", "Creation", "Daylight",
        "Fabricate", "Knock", "Move Earth", "Passwall", "Plant Growth", "Speak with Plants",
        "Stone Shape",
    ),
    "It can fool an enemy, or hide a friend": (
        "Hallucinatory Terrain", "Major Image", "Minor Illusion", "Mirage Arcane", "Mislead",
        "Programmed Illusion", "Project Image", "Silent Image",
    ),
}  # fmt: skip
