assert 0, "block-not-marked";
