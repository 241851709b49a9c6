/* The fixed parts of a flame graph in SVG. They hold no text from a profile. */
#pragma once

extern const char svg_style[];
extern const char svg_script[];
