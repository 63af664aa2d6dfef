//! Words to assembly and back, on small targets.

use tdlab_core::encodings::{Choice, Codec, Encodings, HookRole};

use crate::findings::{evaluate, read};
use crate::small_machine;

/// An instruction of the small machine's whose low six bits are `$k`, of the class `hooked` with these fields.
fn with_operand(fields: &str) -> String {
    format!(
        "{}
        def hooked : Operand<i16> {{ {fields} }}
        def NEW : Format<0b0100, (outs GPR:$rd), (ins hooked:$k), \"new $rd, $k\"> {{
          bits<6> k;
          let Inst{{8...6}} = 0;
          let Inst{{5...0}} = k;
        }}",
        small_machine()
    )
}

fn try_with<T>(text: &str, choice: Choice, ask: impl FnOnce(&Codec<'_>) -> T) -> Result<T, String> {
    let project = evaluate(text);
    let backend = project.backend::<Encodings>().unwrap();
    backend.codec(project.input(), &choice).map(|codec| ask(&codec))
}

fn with<T>(text: &str, ask: impl FnOnce(&Codec<'_>) -> T) -> T {
    try_with(text, Choice::default(), ask).unwrap()
}

fn text_of(codec: &Codec<'_>, word: &str) -> String {
    let decoded = codec.decode(word);
    decoded.text.or(decoded.problem).unwrap()
}

fn word_of(codec: &Codec<'_>, line: &str) -> String {
    let encoded = codec.encode(line);
    encoded.word.or(encoded.problem).unwrap()
}

#[test]
fn every_word_that_is_decoded_is_encoded_as_itself() {
    with(&small_machine(), |codec| {
        let mut decoded = 0;
        for word in (0..=u16::MAX).step_by(7) {
            let Some(text) = codec.decode(&format!("{word:04x}")).text else { continue };
            assert_eq!(codec.encode(&text).bytes, Some(word.to_le_bytes().into()), "{text}");
            decoded += 1;
        }
        assert_eq!(decoded, 3291);
    });
}

#[test]
fn a_word_is_read_as_people_write_it() {
    with(&small_machine(), |codec| {
        for word in ["0x0298", "298", "0X02_98", "98 02", "[0x98,0x2]", " 0x298\r"] {
            assert_eq!(text_of(codec, word), "add r1, r2, r3");
        }
        assert_eq!(text_of(codec, "0xffff"), "no instruction has these bits");
        assert_eq!(text_of(codec, "0x000298"), "this is 3 bytes, but an instruction has 2");
        for word in ["", "mov", "0x", "0298 0298", "é"] {
            assert!(text_of(codec, word).contains("is neither one word in hex"), "{word}");
        }
        assert_eq!(text_of(codec, &"1".repeat(80)), "a word may have at most 256 bits");
        assert_eq!(word_of(codec, &"a".repeat(2000)), "a line may have at most 1000 bytes");
    });
    let big = Choice { big_endian: Some(true), ..Choice::default() };
    let answers = try_with(&small_machine(), big, |it| (text_of(it, "02 98"), it.encode("nop").bytes));
    assert_eq!(answers.unwrap(), ("add r1, r2, r3".into(), Some(vec![0x10, 0x00])));
}

#[test]
fn a_line_is_encoded_or_says_what_does_not_fit() {
    let text = small_machine() + "def : MnemonicAlias<\"eor\", \"xor\">;";
    let lines = [
        ("ADD\tR1,r2 , %r3 // a comment", "0x0298"),
        ("mov r1, r2", "0x1280"),
        ("eor r1, r2, r3", "0x029b"),
        ("ld r1, [ r2, #0x0a ]", "0x8285"),
        ("addi r1, r2, -1", "0x12bf"),
        ("li r1, 010", "0x3208"),
        ("addi r1, r2, 64", "in `addi $rd, $ra, $k`, 64 does not fit `$k`, which has 6 bits, for -32 to 63"),
        (
            "addi r1, r2, -33",
            "in `addi $rd, $ra, $k`, -33 does not fit `$k`, which has 6 bits, for -32 to 63",
        ),
        ("ld r1, [r2, 3]", "in `ld $rd, [$ra, $k]`, 3 does not fit `$k`, which takes only multiples of 2"),
        ("add r1, r2, r12", "in `add $rd, $ra, $rb`, `$rb` takes a register of `GPR`, not `r12`"),
        ("addi r1, r2, r3", "in `addi $rd, $ra, $k`, `$k` takes a number, not `r3`"),
        ("add r1, r2", "in `add $rd, $ra, $rb`, the end of the line should be `,`"),
        ("nop é", "in `nop`, `é` is left over"),
        ("addr1, r2, r3", "no instruction or alias is written `addr1,`"),
        ("shl r1, r2, 3", "no instruction or alias is written `shl`; did you mean `shli`?"),
    ];
    with(&text, |codec| {
        for (line, expected) in lines {
            let word = word_of(codec, line);
            assert_eq!(word, expected);
        }
    });
}

#[test]
fn a_processor_or_features_choose_what_is_enabled() {
    let both = |cpu: &str, features: &str| {
        let choice = Choice { cpu: Some(cpu.into()), features: Some(features.into()), ..Choice::default() };
        try_with(&small_machine(), choice, |it| [text_of(it, "029c"), word_of(it, "mul r1, r2, r3")])
    };
    for (cpu, features) in [("", ""), ("finch2", ""), ("finch1", "+mul")] {
        assert_eq!(both(cpu, features).unwrap(), ["mul r1, r2, r3", "0x029c"]);
    }
    for (cpu, features) in [("finch1", ""), ("finch2", "-mul")] {
        assert_eq!(both(cpu, features).unwrap(), ["it would be `MUL`, which needs `HasMul`"; 2]);
    }
    assert_eq!(both("finch3", "").unwrap_err(), "there is no processor `finch3`; did you mean `finch1`?");
}

#[test]
fn what_a_hook_decides_is_named_and_not_guessed() {
    let text = with_operand("let EncoderMethod = \"put\"; let DecoderMethod = \"get\";");
    with(&text, |codec| {
        let decoded = codec.decode("423f");
        let k = &decoded.operands[1];
        assert_eq!((k.raw.as_deref(), k.value.as_deref()), (Some("0x3f"), None));
        assert_eq!((&*k.hooks[0].name, k.hooks[0].role), ("get", HookRole::Decodes));
        assert_eq!(decoded.text.unwrap(), "new r1, <0x3f>");
        assert_eq!(codec.encode("new r1, <0x3f>").bytes, Some(vec![0x3f, 0x42]));

        let encoded = codec.encode("new r1, 5");
        assert_eq!((encoded.word.as_deref(), encoded.bytes), (Some("0x42??"), None));
        assert_eq!((&*encoded.operands[1].hooks[0].name, &*encoded.raw.unwrap().word), ("put", "0x4205"));
        let large = codec.encode("new r1, 4096");
        assert_eq!((large.word.as_deref(), large.raw), (Some("0x42??"), None));
    });
    with(&with_operand("let PrintMethod = \"show\";"), |codec| {
        assert_eq!(text_of(codec, "4205"), "new r1, <5>");
        assert!(
            word_of(codec, "new r1, eq")
                .ends_with("`show` decides how `$k` is written, so give its raw field as `<…>`")
        );
    });
    let after = small_machine().replace("def LI :", "let PostEncoderMethod = \"mend\" in def LI :");
    assert_eq!(with(&after, |it| word_of(it, "li r1, 1")), "0x????");
    let unnumbered = small_machine().replace("let HWEncoding = n;", "");
    let answers = with(&unnumbered, |it| [text_of(it, "3205"), word_of(it, "li r1, 5")]);
    assert_eq!(answers, ["li <0x1>, 5", "0x3?05"]);
}

#[test]
fn a_line_that_two_instructions_fit_is_left_to_the_assembler() {
    let text = with_operand("").replace("\"new $rd", "\"li $rd");
    with(&text, |codec| {
        let encoded = codec.encode("li r1, 5");
        assert_eq!((encoded.word.as_deref(), encoded.bytes), (Some("0x?205"), None));
        assert_eq!((encoded.record.as_deref(), encoded.alternatives), (Some("LI"), vec!["NEW".into()]));
        assert_eq!(word_of(codec, "li r1, 100"), "0x3264");
    });
}

#[test]
fn tied_operands_and_named_parts_have_their_bits() {
    let text = small_machine()
        + r#"def address : Operand<i16> { let MIOperandInfo = (ops GPR, uimm6); let PrintMethod = "printAddress"; }
        def INC : Format<0b0100, (outs GPR:$rd), (ins GPR:$old), "inc $rd, $old"> { let Constraints = "$rd = $old"; }
        def LEA : Format<0b0101, (outs GPR:$rd), (ins (address $ra, $k):$at), "lea $rd, $at"> {
          bits<3> ra;
          bits<6> k;
          let Inst{8...0} = {ra, k};
        }"#;
    with(&text, |codec| {
        assert_eq!([text_of(codec, "4400"), text_of(codec, "5285")], ["inc r2, r2", "lea r1, <r2, 5>"]);
        assert_eq!([word_of(codec, "inc r2, r2"), word_of(codec, "lea r1, <r2, 5>")], ["0x4400", "0x5285"]);
        assert_eq!(word_of(codec, "inc r2, r3"), "in `inc $rd, $old`, `$old` must be the same as `$rd`");
    });
}

#[test]
fn a_variant_and_other_names_of_registers_are_understood() {
    let text = small_machine()
        .replace("\"li $rd, $k\"", "\"{li $rd, $k|ldi $k, $rd}\"")
        .replace("<\"r\"#n>", "<\"r\"#n, [\"a\"#n]>");
    assert_eq!(with(&text, |it| [text_of(it, "3205"), word_of(it, "li a1, 5")]), ["li r1, 5", "0x3205"]);
    let second = Choice { variant: Some(1), ..Choice::default() };
    let answers = try_with(&text, second, |it| [text_of(it, "3205"), word_of(it, "ldi 5, r1")]);
    assert_eq!(answers.unwrap(), ["ldi 5, r1", "0x3205"]);
}

#[test]
fn a_narrower_encoding_wins_and_a_rival_table_is_named() {
    let text = small_machine()
        + r#"def ZERO : Format<0b0011, (outs GPR:$rd), (ins), "zero $rd"> { let Inst{8...0} = 0; }
        def OLD : Format<0b0011, (outs GPR:$rd), (ins), "old $rd"> { let DecoderNamespace = "Old"; }
        def SOFT : Format<0b0100, (outs GPR:$rd), (ins), "soft $rd"> { let Inst{0} = 0; bits<16> SoftFail = 1; }"#;
    with(&text, |codec| {
        assert_eq!([text_of(codec, "3200"), text_of(codec, "3201")], ["zero r1", "li r1, 1"]);
        assert_eq!(codec.decode("3201").alternatives, ["OLD"]);
        assert_eq!(["4200", "4201"].map(|word| codec.decode(word).is_soft_fail), [false, true]);
    });
}

#[test]
fn the_features_or_the_user_choose_the_mode() {
    let text = small_machine()
        + r#"def Big : HwMode<[HasMul]>;
        class Bits<bits<16> word> : InstructionEncoding { bits<16> Inst = word; let Size = 2; }
        def HALT : Instruction {
          let AsmString = "halt";
          let EncodingInfos = EncodingByHwMode<[DefaultMode, Big], [Bits<0xf000>, Bits<0xf001>]>;
        }"#;
    let both = |choice| try_with(&text, choice, |it| [word_of(it, "halt"), text_of(it, "f001")]);
    let on = |cpu: &str| Choice { cpu: Some(cpu.into()), ..Choice::default() };
    let in_mode = |mode: &str| Choice { mode: Some(mode.into()), ..on("finch1") };
    assert_eq!(both(Choice::default()).unwrap(), ["0xf000", "halt"]);
    assert_eq!(both(on("finch1")).unwrap(), ["0xf000", "no instruction has these bits"]);
    assert_eq!(both(on("finch2")).unwrap(), ["0xf001", "halt"]);
    assert_eq!(both(in_mode("Big")).unwrap(), ["0xf001", "halt"]);
    assert_eq!(
        both(in_mode("Huge")).unwrap_err(),
        "there is no hardware mode `Huge`; the target has `DefaultMode`, `Big`"
    );
}

#[test]
fn bits_may_be_numbered_from_the_other_end() {
    let text = small_machine().replace(
        "FinchInstrInfo : InstrInfo;",
        "FinchInstrInfo : InstrInfo { bit isLittleEndianEncoding = true; }",
    );
    let word = format!("{:#06x}", 0x0298_u16.reverse_bits());
    assert_eq!(
        with(&text, |it| [word_of(it, "add r1, r2, r3"), text_of(it, &word)]),
        [&word, "add r1, r2, r3"]
    );
}

#[test]
fn other_kinds_of_encoding_are_refused() {
    let refusal = |text: &str| try_with(text, Choice::default(), |_| ()).unwrap_err();
    let variable = read("tests/encodings/variable.td");
    assert!(refusal(&variable).contains("variable length"));
    assert!(refusal(&read("examples/patterns/01-small-target.td")).contains("X86"));
}
