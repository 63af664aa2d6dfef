assert 0, "block-included-as-code";
