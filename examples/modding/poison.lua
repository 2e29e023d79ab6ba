-- A mod: the living are poisoned for two turns.
ecs.component("Poison", "damage", "turns")
ecs.observe("Poison", function(kind, id)
    print(("  Poison %s: %s"):format(kind, ecs.name(id)))
end)

local living = ecs.search("has Health, lacks Undead")
local poisoned = ecs.search("has Poison, has Health")

ecs.each(living, function(id) ecs.add(id, "Poison") end)
ecs.each(poisoned, function(id)
    ecs.set(id, "Poison", "damage", 3)
    ecs.set(id, "Poison", "turns", 2)
end)

function on_turn()
    ecs.each(poisoned, function(id)
        ecs.set(id, "Health", "points", ecs.get(id, "Health", "points") - ecs.get(id, "Poison", "damage"))
        ecs.set(id, "Poison", "turns", ecs.get(id, "Poison", "turns") - 1)
        if ecs.get(id, "Poison", "turns") == 0 then
            ecs.remove(id, "Poison")
            error("a bug in the middle of a loop", 0)
        end
    end)
end
