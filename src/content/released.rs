//! The names that `data/` defined at the first release. Users' copies of those files have these and no later ones.

const NAMES: [(&str, &str); 6] = [
    ("faction", "player enemy hostage neutral"),
    (
        "weapon",
        "revolver shotgun repeater rifle flamer launcher sentry sentry_2 sentry_3 ballista ballista_2 ballista_3 \
         mortar mortar_2 mortar_3 brazier brazier_2 brazier_3 font font_2 font_3 wisp wisp_2 wisp_3 \
         pulpit pulpit_2 pulpit_3 musket hex hex_fan hex_ring hex_storm hex_lance powder bomb spade",
    ),
    (
        "actor",
        "warden mourner mourner_old mourner_child cultist soldier zealot ghoul risen rat grub bat hound shambler \
         bomber bone_knight wraith bloat plague_priest banshee necromancer sexton lich lich_unbound crate keg door \
         coffin sentry sentry_2 sentry_3 brazier brazier_2 brazier_3 ballista ballista_2 ballista_3 \
         font font_2 font_3 mortar mortar_2 mortar_3 wisp wisp_2 wisp_3 pulpit pulpit_2 pulpit_3 bell bell_2 bell_3",
    ),
    ("pickup", "ammo health coin fury haste ward shotgun repeater rifle flamer launcher"),
    (
        "buff",
        "fury haste ward wail peal peal_2 peal_3 heavy_loads hair_trigger coffin_nails light_step oilskin hip_flask \
         bandolier grave_goods barred_gate black_powder oiled_gears full_moon",
    ),
    ("difficulty", "easy normal hard"),
];

pub fn is_released(noun: &str, name: &str) -> bool {
    NAMES.iter().any(|&(of, names)| of == noun && names.split(' ').any(|released| released == name))
}

#[cfg(test)]
mod tests {
    use super::NAMES;
    use crate::content::format::DEFINITION_TABLES;
    use crate::content::{Document, Source, inherited};

    #[test]
    fn the_names_are_those_of_the_released_files() {
        let mut source = Source::from_text("level.json", "{}");
        for Document { name, text } in &mut source.definitions {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/data-format-1");
            *text = std::fs::read_to_string(name.replace("data", folder)).unwrap();
        }
        let released = inherited(&source);
        for (table, (noun, names)) in DEFINITION_TABLES.iter().zip(NAMES) {
            let defined: Vec<_> = released[table.key].as_object().unwrap().keys().map(String::as_str).collect();
            assert_eq!((table.noun, &*defined.join(" ")), (noun, names));
        }
    }
}
