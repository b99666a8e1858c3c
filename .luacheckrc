std = "max"
read_globals = { "vim" }
max_line_length = 130
