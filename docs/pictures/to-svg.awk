# Turns the output of `tmux capture-pane -e` into SVG. It reads bytes (LC_ALL=C), and takes every
# character to be one cell wide. Bars and tree lines are drawn as shapes, so that no font leaves gaps.
BEGIN {
    W = 8; H = 18; PAD = 12; PAPER = "#16181d"; INK = "#d7dae0"
    split("#16181d #e06c75 #98c379 #e5c07b #61afef #c678dd #56b6c2 #d7dae0", basic)
    for (i = split("▏ ▎ ▍ ▌ ▋ ▊ ▉ █", blocks); i; i--) eighths[blocks[i]] = i
    for (i = split("▁ ▂ ▃ ▄ ▅ ▆ ▇", blocks); i; i--) heights[blocks[i]] = i * 2
    strokes["│"] = "m4 0v18"; strokes["├"] = "m4 0v18m0-9h4"
    strokes["└"] = "m4 0v9h4"; strokes["─"] = "m0 9h8"
    reset()
}

function reset() { fg = INK; bg = PAPER; bold = dim = reverse = 0 }

function level(n) { return n ? 55 + 40 * n : 0 }

function color(n) {
    if (n < 16) return basic[n % 8 + 1]
    if (n >= 232) return sprintf("#%02x%02x%02x", n * 10 - 2312, n * 10 - 2312, n * 10 - 2312)
    n -= 16
    return sprintf("#%02x%02x%02x", level(int(n / 36)), level(int(n / 6) % 6), level(n % 6))
}

function apply(codes,    code, count, i, n) {
    if (!(count = split(codes, code, ";"))) reset()
    for (i = 1; i <= count; i++) {
        n = code[i] + 0
        if (n == 0) reset()
        else if (n == 1) bold = 1
        else if (n == 2) dim = 1
        else if (n == 7) reverse = 1
        else if (n == 38) fg = color(code[i += 2] + 0)
        else if (n == 48) bg = color(code[i += 2] + 0)
        else if (n == 39) fg = INK
        else if (n == 49) bg = PAPER
        else if (n >= 30 && n < 38) fg = color(n - 30)
        else if (n >= 40 && n < 48) bg = color(n - 40)
    }
}

function flush_word() {
    if (word != "")
        front = front sprintf("<text x=\"%d\" y=\"%d\" textLength=\"%d\"%s>%s</text>",
                              word_start * W, y + 13, (column - word_start) * W, look, word)
    word = ""
}

function draw_run(text,    ink, paper, start, c) {
    ink = reverse ? bg : fg; paper = reverse ? fg : bg; start = column
    look = (ink == INK ? "" : " fill=\"" ink "\"") (bold ? " font-weight=\"bold\"" : "") \
           (dim ? " opacity=\".55\"" : "")
    for (; match(text, /^.[\200-\277]*/); column++) {
        c = substr(text, 1, RLENGTH); text = substr(text, RLENGTH + 1)
        if (c == " " || c in eighths || c in heights || c in strokes) flush_word()
        if (c in eighths)
            shapes[ink] = shapes[ink] sprintf("M%d %dh%dv%dh-%dz", column * W, y + 1, eighths[c], H - 2, eighths[c])
        else if (c in heights)
            shapes[ink] = shapes[ink] sprintf("M%d %dh%dv-%dh-%dz", column * W, y + H - 1, W, heights[c], W)
        else if (c in strokes && reverse)
            front = front sprintf("<path d=\"M%d %d%s\" fill=\"none\" stroke=\"%s\"/>", column * W, y, strokes[c], ink)
        else if (c in strokes)
            lines = lines "M" column * W " " y strokes[c]
        else if (c != " ") {
            if (word == "") word_start = column
            word = word (c == "<" ? "&lt;" : c == ">" ? "&gt;" : c == "&" ? "&amp;" : c)
        }
    }
    flush_word()
    if (paper != PAPER && column > start)
        back = back sprintf("<path d=\"M%d %dH%dv%dH%dz\" fill=\"%s\"/>", start * W, y, column * W, H - 1, start * W, paper)
}

{
    y = (NR - 1) * H; column = 0
    for (rest = $0; match(rest, /\033\[[0-9;]*m/);) {
        text = substr(rest, 1, RSTART - 1); codes = substr(rest, RSTART + 2, RLENGTH - 3)
        rest = substr(rest, RSTART + RLENGTH)
        draw_run(text)
        apply(codes)
    }
    draw_run(rest)
    front = front "\n"
}

END {
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-size=\"13.3\"", columns * W + 2 * PAD, NR * H + 2 * PAD
    print " font-family=\"'DejaVu Sans Mono',Menlo,Consolas,monospace\">"
    printf "<rect width=\"100%%\" height=\"100%%\" rx=\"8\" fill=\"%s\"/>\n", PAPER
    printf "<g transform=\"translate(%d %d)\" fill=\"%s\">\n", PAD, PAD, INK
    print back "\n<path d=\"" lines "\" fill=\"none\" stroke=\"#5c6068\"/>"
    for (ink in shapes) print "<path d=\"" shapes[ink] "\" fill=\"" ink "\"/>"
    print front "</g></svg>"
}
