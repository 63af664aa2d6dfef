assert 0, "block-of-a-file";
