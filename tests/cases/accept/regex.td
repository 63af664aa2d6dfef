defvar patterns = ["^r[0-9]{1,2}$", "^(ab|c)*$", "(.)(.)\\2\\1", "\\d", "[[:<:]]b", "[^[:alpha:][.space.]]", "^a{,}$", "()"];
foreach text = ["r12", "abcab", "abba", "a d b", "a{,}", ""] in
  def "on " # text { list<bit> Matches = !foreach(pattern, patterns, !match(text, pattern)); }
