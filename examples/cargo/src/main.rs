include!(concat!(env!("OUT_DIR"), "/opcodes.rs"));

fn main() {
    for (name, size) in OPS {
        println!("{name} {size}");
    }
}
