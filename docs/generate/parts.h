/* The generated parts of the manual pages and the shell completions, written to standard output. */
#pragma once

void manual_options(void);
void manual_formats(void);
void manual_keys(void);
void manual_settings(void);
void manual_colors(void);

void completion_bash(void);
void completion_zsh(void);
void completion_fish(void);
