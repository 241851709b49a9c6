/* The page that tells all about the selected row and the profile. */
#pragma once

#include "tui/screen/panes/page.h"
#include "tui/screen/scene.h"

struct page *details_page(const struct scene *scene);
