//! Choosing nodes and clips by name, and keeping parts apart.

use fixel_import::{BakedModel, Options, Report, Result};
use serde_json::json;

use crate::gltf::changed;
use crate::support::*;

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(ToString::to_string).collect()
}

/// Each group's name, and the least x of each of its parts.
fn groups(name: &str, file: impl AsRef<[u8]>, options: Options) -> Result<String> {
    let options = Options { keep_parts: true, ..options };
    let model = try_parse(name, file, &options)?.bake(&options)?;
    let left = |part: &fixel_import::BakedPart| {
        part.mesh.corners().flatten().fold(9.0, |x, it| it.x.min(x))
    };
    let groups = model.groups.iter().flatten().map(|group| {
        let parts = model.parts[group.first..][..group.count].iter().map(left);
        format!("{}{:?}", group.name, parts.map(|x| x as i32).collect::<Vec<_>>())
    });
    Ok(groups.collect::<Vec<_>>().join(" "))
}

fn panel() -> String {
    let face = |x: i32| format!("v {x} 0 0\nv {x} 1 0\nv {x} 0 1\nf -3 -2 -1\n");
    let [a, b, c, d] = [1, 2, 3, 4].map(face);
    format!("o Keys\ng ok\n{a}o Case\n{b}o Keys\ng back key\n{c}g ok\n{d}")
}

#[test]
fn parts_in_one_material_keep_their_names_on_request() {
    assert_eq!(
        groups("a.obj", panel(), Options::default()).unwrap(),
        "Keys[1, 3] ok[1] Case[2] back key[3]"
    );
    assert_eq!(parse("a.obj", panel()).bake(&Options::default()).unwrap().parts.len(), 1);

    let gltf = changed(|d| {
        d["meshes"][0]["name"] = json!("Square");
        d["nodes"] = json!([
            {"name": "Arm", "mesh": 0, "children": [1]},
            {"name": "Hand", "mesh": 0, "translation": [2, 0, 0]},
        ]);
    });
    assert_eq!(
        groups("a.glb", gltf, Options::default()).unwrap(),
        "Arm[0, 2] Square[0] Hand[2] Square[2]"
    );
    let solid = |name, x| {
        format!(
            "solid {name}\nfacet\nvertex {x} 0 0\nvertex {x} 1 0\nvertex {x} 0 1\nendfacet\nendsolid\n"
        )
    };
    assert_eq!(
        groups("a.stl", solid("lid", 1) + &solid("box", 2), Options::default()).unwrap(),
        "lid[1] box[2]"
    );
}

#[test]
fn options_choose_nodes_with_their_children() {
    let chosen = |nodes: &[&str], skipped: &[&str]| {
        groups(
            "a.obj",
            panel(),
            Options { nodes: names(nodes), skip_nodes: names(skipped), ..Options::default() },
        )
    };
    assert_eq!(chosen(&["keys"], &["ok"]).unwrap(), "Keys[3] back key[3]");
    assert_eq!(chosen(&[], &["Keys"]).unwrap(), "Case[2]");
    assert_eq!(
        chosen(&["Lid"], &[]).unwrap_err().cause,
        r#"there is no node "Lid"; the nodes are "Keys", "ok", "Case", "back key""#
    );
    assert!(chosen(&["ok"], &["ok"]).unwrap_err().cause.contains("hidden or left out"));
}

#[test]
fn an_option_chooses_clips() {
    let import = |clips: &[&str]| {
        let options = Options { animated: true, clips: names(clips), ..Options::default() };
        let path = sample("../../../../examples/animation/dino.glb");
        BakedModel::import(&path, &options, &mut Report::default())
            .map(|it| it.rig.unwrap().clips.clone())
    };
    let all = import(&[]).unwrap();
    assert_eq!(import(&["roar", "Walk"]).unwrap(), [all[1].clone(), all[3].clone()]);
    assert!(
        import(&["fly"])
            .unwrap_err()
            .cause
            .starts_with(r#"there is no clip "fly"; the clips are "idle""#)
    );
}
