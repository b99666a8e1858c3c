std = "max"
read_globals = { "vim" }
max_line_length = 130

files["tools/bench/peers/lua"] = { globals = { "love" } }
-- Like its Rhai twin, it fills a buffer that nothing reads.
files["tools/bench/peers/scripts/plasma.lua"] = { ignore = { "241/pixels" } }
