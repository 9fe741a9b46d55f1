//! The command, run as a user runs it.

use std::path::Path;
use std::process::Command;

use image::RgbImage;
use serde_json::{Value, json};

/// A folder with copies of the importer's samples.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for sample in Path::new("../import/tests/samples").read_dir().unwrap().flatten() {
            std::fs::copy(sample.path(), folder.path().join(sample.file_name())).ok();
        }
        Self(folder)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// Standard output, or after exit status 1 standard error.
    fn run(&self, arguments: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fixel"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        match output.status.code() {
            Some(0) => Ok(out),
            Some(1) => Err(error),
            status => panic!("{status:?}: {error}"),
        }
    }

    fn info(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("info --json {arguments}")).unwrap()).unwrap()
    }

    fn render(&self, arguments: &str) -> RgbImage {
        self.run(&format!("render -o out.png {arguments}")).unwrap();
        image::load_from_memory(&self.read("out.png")).unwrap().into_rgb8()
    }
}

/// The share of a picture that is not background, after checking that none of it is at the edge.
fn coverage(picture: &RgbImage) -> f64 {
    let (width, height) = picture.dimensions();
    let shown: Vec<_> =
        picture.enumerate_pixels().filter(|(_, _, pixel)| **pixel != picture[(0, 0)]).collect();
    assert!(shown.iter().all(|&(x, y, _)| x > 0 && y > 0 && x < width - 1 && y < height - 1));
    shown.len() as f64 / f64::from(width * height)
}

#[test]
fn info_measures_the_mesh_that_will_be_drawn() {
    let folder = Folder::new();
    let info = folder.info("wedge.obj");
    assert_eq!(
        [&info["triangles"], &info["materials"], &info["area"]],
        [&json!(4), &json!(2), &json!(9.0)]
    );
    assert_eq!(info["max"], json!([1.0, 2.0, 3.0]));
    assert_eq!(folder.info("wedge.stl --axes x,z,-y --scale 2")["min"], json!([0.0, 0.0, -4.0]));
    assert!(folder.run("info wedge.obj").unwrap().contains("size       1, 2, 3\n"));
}

#[test]
fn a_model_too_large_to_place_is_measured_and_shown_but_not_converted() {
    let folder = Folder::new();
    folder.write("site.obj", "v 500000 0 0\nv 700000 0 0\nv 700000 100000 0\nf 1 2 3\n");
    assert!((folder.info("site.obj")["area"].as_f64().unwrap() / 1e10 - 1.0).abs() < 1e-4);
    assert!(coverage(&folder.render("site.obj")) > 0.05);
    assert!(folder.run("convert site.obj").unwrap_err().contains("`scale` set to 1e-4"));
    assert!(
        folder
            .run("convert site.obj --scale 1e-4")
            .unwrap()
            .contains("pub static SITE: ::fixel::Model")
    );
}

#[test]
fn a_flat_model_shows_whichever_way_it_faces() {
    let folder = Folder::new();
    folder.write("card.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    for turn in ["0,0,0", "0,90,0", "0,180,0", "0,-90,0", "90,0,0", "-90,0,0", "0,119,0"] {
        let picture = folder.render(&format!("card.obj --size 48x64 --rotate {turn}"));
        assert_eq!(picture.dimensions(), (48, 64));
        assert!(coverage(&picture) > 0.15, "{turn}");
    }
}

#[test]
fn a_texture_is_the_right_way_round() {
    let folder = Folder::new();
    let corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1";
    folder.write(
        "card.obj",
        &format!("mtllib wedge.mtl\nusemtl picture\n{corners}\nf 1/1 2/2 3/3 4/4\n"),
    );
    let picture = folder.render("card.obj --size 100x100 --shading constant");
    let colors = [(35, 35), (65, 35), (35, 65), (65, 65)].map(|at| picture[at].0);
    assert_eq!(colors, [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]]);
}

#[test]
fn a_turntable_turns_and_stays_in_the_picture() {
    let folder = Folder::new();
    folder.run("render wedge.ply -o out.gif --size 64x48").unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let file = folder.read("out.gif");
    let frames: Vec<f64> = (options.read_info(&file[..]).unwrap().into_iter())
        .map(|frame| image::RgbaImage::from_raw(64, 48, frame.unwrap().buffer.into()).unwrap())
        .map(|frame| coverage(&image::DynamicImage::from(frame).into_rgb8()))
        .collect();
    assert_eq!(frames.len(), 60);
    assert!(frames[0] > 0.02 && frames[0] != frames[15]);
}

#[test]
fn a_scene_is_drawn_at_its_own_size_or_another() {
    let folder = Folder::new();
    let picture = folder.render("wedges.toml");
    assert_eq!((picture.dimensions(), picture[(0, 0)].0), ((96, 64), [16, 24, 41]));
    assert!(coverage(&picture) > 0.05);
    assert_eq!(folder.render("wedges.toml --size 20x30").dimensions(), (20, 30));
}

#[test]
fn a_failure_names_the_file_and_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("out.png", "precious");
    folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    folder.write("bad.toml", "size = [0, 1]\n");
    let texture = folder.read("quarters.png");
    for (arguments, message) in [
        ("render bad.obj -o out.png", "bad.obj: line 2: vertex 2 does not exist"),
        ("render bad.toml -o out.png", "bad.toml: line 1: 0 is out of the range"),
        ("render gone.glb -o out.png", "gone.glb: cannot be read"),
        ("render wedge.obj -o quarters.png", "quarters.png: this file is one of the inputs"),
        ("render wedge.obj -o gone/out.png", "gone/out.png: its folder does not exist"),
        ("convert wedge.obj -o out.png", "out.png: the name must end in .rs"),
        ("convert wedge.obj --name a;b", "the name \"a;b\" must be"),
    ] {
        let error = folder.run(arguments).unwrap_err();
        // On a busy machine, lines of progress come first.
        assert!(error.lines().last().unwrap().starts_with(&format!("error: {message}")), "{error}");
    }
    assert_eq!(
        (folder.read("out.png"), folder.read("quarters.png")),
        (b"precious".into(), texture)
    );
}

#[test]
fn convert_names_its_static_after_the_file() {
    let folder = Folder::new();
    folder.write("3 old-wedge.plg", &String::from_utf8(folder.read("wedge.plg")).unwrap());
    folder.run("convert quarters.png -o out.rs").unwrap();
    assert!(
        String::from_utf8(folder.read("out.rs"))
            .unwrap()
            .contains("pub static QUARTERS: ::fixel::Texture")
    );
    let path = folder.0.path().join("3 old-wedge.plg");
    let source = fixel_import::convert(&path, None, &Default::default(), &mut Default::default());
    assert!(source.unwrap().contains("pub static MODEL_3_OLD_WEDGE: ::fixel::Model"));
}

#[test]
#[cfg(not(feature = "view"))]
fn without_sdl_view_says_how_to_get_it() {
    assert!(Folder::new().run("view wedge.obj").unwrap_err().contains("--features view"));
}

fn with_dino() -> Folder {
    let folder = Folder::new();
    std::fs::copy("../../examples/animation/dino.glb", folder.0.path().join("dino.glb")).unwrap();
    folder
}

#[test]
fn info_lists_clips_with_their_cost() {
    let folder = with_dino();
    let clips = &folder.info("dino.glb")["animation"]["clips"];
    assert_eq!((&clips[1]["name"], &clips[1]["seconds"]), (&json!("walk"), &json!(1.0)));
    let text = folder.run("info dino.glb").unwrap();
    let line = text.lines().find(|line| line.contains("\"walk\", 1.00 s")).unwrap();
    assert!(line.ends_with(&format!(" {} bytes", clips[1]["flash_bytes"])), "{line}");
    assert!(folder.info("wedge.gltf")["animation"].is_null());
}

#[test]
fn a_clip_is_drawn_at_a_time_or_as_a_gif() {
    let folder = with_dino();
    let at = |arguments: &str| {
        folder.run(&format!("render dino.glb --size 64x48 -o out.png {arguments}")).unwrap();
        folder.read("out.png")
    };
    assert_eq!(at("--clip roar --time 2"), at("--clip ROAR --time 9"));
    assert_ne!(at("--clip roar --time 2"), at("--clip roar --time 1"));

    folder.run("render dino.glb --size 64x48 --clip run -o out.gif").unwrap();
    let decoder = gif::Decoder::new(std::io::Cursor::new(folder.read("out.gif"))).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 50);
    assert!(frames.windows(2).all(|pair| pair[0].buffer != pair[1].buffer));
}

#[test]
fn a_wrong_clip_is_answered_with_the_right_ones() {
    let folder = with_dino();
    let scene = "size = [8, 8]\n[camera]\neye = [0, 0, 5]\ntarget = [0, 0, 0]\nfov = 60\nnear = 1\n\
                 far = 9\n[[object]]\nmesh = 'dino.glb'\nclip = 'fly'\n";
    folder.write("scene.toml", scene);
    let list = r#"there is no clip "fly"; the clips are "idle", "walk", "run", "roar""#;
    for (arguments, message) in [
        ("dino.glb --clip fly", format!("dino.glb: {list}")),
        ("scene.toml", format!("scene.toml: line 8: {list}")),
        ("wedge.gltf --clip fly", "wedge.gltf: the model has no clips".into()),
        ("wedge.obj --time 1", "only glTF files have nodes and clips".into()),
    ] {
        let error = folder.run(&format!("render {arguments} -o out.png")).unwrap_err();
        assert!(error.contains(&message), "{error}");
    }
}

#[test]
fn the_lines_of_info_add_up_and_name_what_is_dear() {
    let folder = Folder::new();
    let mtl = String::from_utf8(folder.read("wedge.mtl")).unwrap();
    folder.write("wedge.mtl", &format!("{mtl}\nnorm quarters.png\nmap_Ke quarters.png\n"));
    let text = folder.run("info wedge.obj --two-sided").unwrap();
    let bytes = |line: &str| line.split_once(" bytes")?.0.rsplit(' ').next()?.parse().ok();
    let sizes: Vec<usize> = text.lines().filter_map(bytes).collect();
    assert_eq!(sizes[0], sizes[1..].iter().sum::<usize>(), "{text}");
    for words in ["normals 0", "shells", "emissive image", "`--relief 0`"] {
        assert!(text.contains(words), "{text}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_image_too_large_for_the_memory_is_an_error() {
    let folder = Folder::new();
    // A TGA of 16,384 x 16,384 greys, in runs of 128.
    let header = [0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 64, 8, 0];
    std::fs::write(folder.0.path().join("a.tga"), [&header[..], &[255; 1 << 22]].concat()).unwrap();
    let script =
        ["-c", "ulimit -v 1000000; exec \"$0\" convert a.tga", env!("CARGO_BIN_EXE_fixel")];
    let output = Command::new("sh").args(script).current_dir(&folder.0).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("a.tga: the image needs 2304 MiB"));
}
