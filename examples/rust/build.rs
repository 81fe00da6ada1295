fn main() {
    cc::Build::new().cpp(true).flag("/EHsc").file("src/parse.cpp").compile("parse");
    println!("cargo:rerun-if-changed=src/parse.cpp");
}
