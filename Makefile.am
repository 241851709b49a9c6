WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wno-missing-field-initializers $(WERROR)
AM_CPPFLAGS = -include config.h -I$(srcdir) $(NCURSES_CFLAGS) $(PCRE2_CFLAGS) $(YAML_CFLAGS) \
	$(ZLIB_CFLAGS) $(ZSTD_CFLAGS) $(XXHASH_CFLAGS) $(SIMDJSON_CFLAGS) $(ELFUTILS_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
AM_CXXFLAGS = -std=c++17 $(WARNINGS)
AM_LDFLAGS = -pthread
LDADD = libncprof.a $(NCURSES_LIBS) $(PCRE2_LIBS) $(YAML_LIBS) $(ZLIB_LIBS) $(ZSTD_LIBS) \
	$(SIMDJSON_LIBS) $(ELFUTILS_LIBS) $(IBERTY_LIBS)
ARFLAGS = cr

bin_PROGRAMS = ncprof
ncprof_SOURCES = tui/main.c

# Everything but main(), so that the tests link the very code that ships.
noinst_LIBRARIES = libncprof.a
libncprof_a_SOURCES = $(core_sources)
core_sources =

core_sources += model/base/arena.c
core_sources += model/base/arena.h
core_sources += model/base/buffer.c
core_sources += model/base/buffer.h
core_sources += model/base/error.c
core_sources += model/base/error.h
core_sources += model/base/hash_index.c
core_sources += model/base/hash_index.h
core_sources += model/base/key_table.c
core_sources += model/base/key_table.h
core_sources += model/base/limits.h
core_sources += model/base/memory.c
core_sources += model/base/memory.h
core_sources += model/base/number.c
core_sources += model/base/number.h
core_sources += model/base/parallel.c
core_sources += model/base/parallel.h
core_sources += model/base/progress.h
core_sources += model/base/span.c
core_sources += model/base/span.h
core_sources += model/base/string_table.c
core_sources += model/base/string_table.h
core_sources += model/base/text.c
core_sources += model/base/text.h

core_sources += model/builder.c
core_sources += model/builder.h
core_sources += model/budget.c
core_sources += model/budget.h
core_sources += model/details.c
core_sources += model/details.h
core_sources += model/converter.h
core_sources += model/diff.c
core_sources += model/diff.h
core_sources += model/graft.c
core_sources += model/graft.h
core_sources += model/graph.h
core_sources += model/matching.c
core_sources += model/matching.h
core_sources += model/merge.c
core_sources += model/merge.h
core_sources += model/metric.c
core_sources += model/metric.h
core_sources += model/pattern.c
core_sources += model/pattern.h
core_sources += model/period.c
core_sources += model/period.h
core_sources += model/placement.c
core_sources += model/placement.h
core_sources += model/preorder.c
core_sources += model/preorder.h
core_sources += model/profile.c
core_sources += model/profile.h
core_sources += model/projection.c
core_sources += model/projection.h
core_sources += model/sampling.c
core_sources += model/sampling.h
core_sources += model/scaling.c
core_sources += model/scaling.h
core_sources += model/search.c
core_sources += model/search.h
core_sources += model/stable_name.c
core_sources += model/stable_name.h
core_sources += model/stack_batch.c
core_sources += model/stack_batch.h
core_sources += model/symbols.c
core_sources += model/symbols.h
core_sources += model/totals.c
core_sources += model/totals.h
core_sources += model/units.c
core_sources += model/units.h

core_sources += model/view/chains.c
core_sources += model/view/expand.c
core_sources += model/view/flat.c
core_sources += model/view/graph_edges.c
core_sources += model/view/method.h
core_sources += model/view/order.c
core_sources += model/view/order.h
core_sources += model/view/thresholds.c
core_sources += model/view/thresholds.h
core_sources += model/view/top_down.c
core_sources += model/view/values.c
core_sources += model/view/values.h
core_sources += model/view/view.c
core_sources += model/view/view.h

core_sources += model/call_graph/call_graph.c
core_sources += model/call_graph/call_graph.h
core_sources += model/call_graph/costs.c
core_sources += model/call_graph/costs.h
core_sources += model/call_graph/cycles.c
core_sources += model/call_graph/cycles.h
core_sources += model/call_graph/estimate.c
core_sources += model/call_graph/estimate.h
core_sources += model/call_graph/paths.c
core_sources += model/call_graph/paths.h
core_sources += model/call_graph/shares.c
core_sources += model/call_graph/shares.h
core_sources += model/call_graph/table.c
core_sources += model/call_graph/table.h

core_sources += loaders/input/cursor.c
core_sources += loaders/input/cursor.h
core_sources += loaders/input/decoders.c
core_sources += loaders/input/file_source.c
core_sources += loaders/input/input.c
core_sources += loaders/input/input.h
core_sources += loaders/input/program.c
core_sources += loaders/input/program.h
core_sources += loaders/input/read_ahead.c
core_sources += loaders/input/recording.c
core_sources += loaders/input/source.h

core_sources += loaders/load.c
core_sources += loaders/load.h
core_sources += loaders/convert.c
core_sources += loaders/convert.h
core_sources += loaders/load_several.c
core_sources += loaders/loader.c
core_sources += loaders/loader.h
core_sources += loaders/parts.c
core_sources += loaders/parts.h
core_sources += loaders/registry.c
core_sources += loaders/registry.def
core_sources += loaders/registry.h
core_sources += loaders/foreign.c

core_sources += loaders/ark/ark.c
core_sources += loaders/ark/binary.c
core_sources += loaders/ark/binary.h
core_sources += loaders/ark/dump_list.c
core_sources += loaders/ark/dump_report.c
core_sources += loaders/ark/flat.c
core_sources += loaders/ark/forms.h
core_sources += loaders/ark/headerless.c
core_sources += loaders/ark/pools.c
core_sources += loaders/ark/pools.h
core_sources += loaders/ark/sectioned.c
core_sources += loaders/ark/sections.c
core_sources += loaders/ark/sections.h
core_sources += loaders/ark/text.c
core_sources += loaders/ark/text.h
core_sources += loaders/ark/tree.c
core_sources += loaders/ark/tree.h

core_sources += loaders/json/batch.c
core_sources += loaders/json/batch.h
core_sources += loaders/json/detect.c
core_sources += loaders/json/detect.h
core_sources += loaders/json/each.c
core_sources += loaders/json/foreign.c
core_sources += loaders/json/id_tree.c
core_sources += loaders/json/id_tree.h
core_sources += loaders/json/json.c
core_sources += loaders/json/json.h
core_sources += loaders/json/parser.h
core_sources += loaders/json/scan.c
core_sources += loaders/json/scan.h
core_sources += loaders/json/steps.c
core_sources += loaders/json/steps.h
core_sources += loaders/json/value.h
if WITH_JSON
core_sources += loaders/json/parser.cpp
# Programs are linked as C in either build, so the C++ runtime has to be named.
LDADD += -lstdc++
endif

core_sources += loaders/timeline.c
core_sources += loaders/timeline.h

core_sources += loaders/v8/cpuprofile.c
core_sources += loaders/v8/nested.c
core_sources += loaders/v8/profile.c
core_sources += loaders/v8/profile.h

core_sources += loaders/trace/keys.h
core_sources += loaders/trace/calls.c
core_sources += loaders/trace/calls.h
core_sources += loaders/trace/scripts.c
core_sources += loaders/trace/scripts.h
core_sources += loaders/trace/threads.c
core_sources += loaders/trace/threads.h
core_sources += loaders/trace/trace.c

core_sources += loaders/speedscope/build.c
core_sources += loaders/speedscope/document.h
core_sources += loaders/speedscope/speedscope.c
core_sources += loaders/hhvm/build.c
core_sources += loaders/hhvm/dump.h
core_sources += loaders/hhvm/forms.h
core_sources += loaders/hhvm/guesses.c
core_sources += loaders/hhvm/guesses.h
core_sources += loaders/hhvm/hhvm.c
core_sources += loaders/hhvm/later.c
core_sources += loaders/hhvm/objects.c
core_sources += loaders/hhvm/objects.h
core_sources += loaders/hhvm/references.c
core_sources += loaders/hhvm/references.h
core_sources += loaders/hhvm/serialized.c
core_sources += loaders/hhvm/targets.c
core_sources += loaders/hhvm/trace.c
core_sources += loaders/hhvm/trace_targets.c
core_sources += loaders/hhvm/trace_targets.h
core_sources += loaders/hhvm/translations.c
core_sources += loaders/hhvm/tree.c
core_sources += loaders/hhvm/tree.h
core_sources += loaders/hhvm/types.c
core_sources += loaders/hhvm/types.h

core_sources += loaders/folded/folded.c
core_sources += loaders/folded/line.c
core_sources += loaders/folded/line.h
core_sources += loaders/folded/stacks.c
core_sources += loaders/folded/stacks.h
core_sources += loaders/folded/survey.c
core_sources += loaders/folded/survey.h

core_sources += loaders/perf/events.c
core_sources += loaders/perf/events.h
core_sources += loaders/perf/layout.c
core_sources += loaders/perf/layout.h
core_sources += loaders/perf/line.c
core_sources += loaders/perf/line.h
core_sources += loaders/perf/perf.c
core_sources += loaders/perf/recording.c
core_sources += loaders/perf/recording.h
core_sources += loaders/perf/samples.c
core_sources += loaders/perf/samples.h
core_sources += loaders/perf/source_files.c
core_sources += loaders/perf/source_files.h
core_sources += loaders/perf/stack.c
core_sources += loaders/perf/stack.h

core_sources += loaders/pprof/locations.c
core_sources += loaders/pprof/locations.h
core_sources += loaders/pprof/message.c
core_sources += loaders/pprof/message.h
core_sources += loaders/pprof/notes.c
core_sources += loaders/pprof/notes.h
core_sources += loaders/pprof/pprof.c
core_sources += loaders/pprof/samples.c
core_sources += loaders/pprof/samples.h
core_sources += loaders/pprof/schema.h
core_sources += loaders/pprof/types.c
core_sources += loaders/pprof/types.h
core_sources += loaders/pprof/wire.c
core_sources += loaders/pprof/wire.h

core_sources += loaders/hermes/dump.c
core_sources += loaders/hermes/dump.h
core_sources += loaders/hermes/functions.c
core_sources += loaders/hermes/hermes.c
core_sources += loaders/hermes/native_calls.c
core_sources += loaders/hermes/opcodes.c
core_sources += loaders/hermes/sampling.c

core_sources += loaders/memprof/addresses.c
core_sources += loaders/memprof/addresses.h
core_sources += loaders/memprof/allocations.c
core_sources += loaders/memprof/allocations.h
core_sources += loaders/memprof/container.c
core_sources += loaders/memprof/container.h
core_sources += loaders/memprof/counters.c
core_sources += loaders/memprof/counters.h
core_sources += loaders/memprof/indexed.c
core_sources += loaders/memprof/indexed.h
core_sources += loaders/memprof/memprof.c
core_sources += loaders/memprof/names.c
core_sources += loaders/memprof/names.h
core_sources += loaders/memprof/raw.c
core_sources += loaders/memprof/raw.h
core_sources += loaders/memprof/segments.c
core_sources += loaders/memprof/segments.h
core_sources += loaders/memprof/stacks.c
core_sources += loaders/memprof/stacks.h
core_sources += loaders/memprof/table.c
core_sources += loaders/memprof/table.h

core_sources += loaders/symbols/binary.c
core_sources += loaders/symbols/binary.h
core_sources += loaders/symbols/debug_info.c
core_sources += loaders/symbols/debug_info.h
core_sources += loaders/symbols/range_index.c
core_sources += loaders/symbols/range_index.h
core_sources += loaders/symbols/demangle.c
core_sources += loaders/symbols/demangle.h
core_sources += loaders/symbols/unnamed.c
core_sources += loaders/symbols/unnamed.h

core_sources += loaders/callgrind/body.c
core_sources += loaders/callgrind/callgrind.c
core_sources += loaders/callgrind/header.c
core_sources += loaders/callgrind/names.c
core_sources += loaders/callgrind/names.h
core_sources += loaders/callgrind/reader.h

core_sources += loaders/xhprof/json.c
core_sources += loaders/xhprof/json.h
core_sources += loaders/xhprof/run.c
core_sources += loaders/xhprof/run.h
core_sources += loaders/xhprof/serialized.c
core_sources += loaders/xhprof/serialized.h
core_sources += loaders/xhprof/xhprof.c

core_sources += loaders/traceprof/line.c
core_sources += loaders/traceprof/line.h
core_sources += loaders/traceprof/notes.h
core_sources += loaders/traceprof/rows.c
core_sources += loaders/traceprof/rows.h
core_sources += loaders/traceprof/traceprof.c
core_sources += tui/print/traceprof.c

core_sources += config/command_line.c
core_sources += config/command_line.h
core_sources += config/budgets.c
core_sources += config/budgets.h
core_sources += config/config_file.c
core_sources += config/config_file.h
core_sources += config/converters.c
core_sources += config/converters.h
core_sources += config/document.c
core_sources += config/document.h
core_sources += config/help.c
core_sources += config/help.h
core_sources += config/settings.c
core_sources += config/settings.def
core_sources += config/settings.h
core_sources += config/suggest.c
core_sources += config/suggest.h
core_sources += config/values.c
core_sources += config/values.h

core_sources += config/actions.c
core_sources += config/actions.def
core_sources += config/actions.h
core_sources += config/colors.c
core_sources += config/colors.def
core_sources += config/colors.h
core_sources += config/keys.c
core_sources += config/keys.h

core_sources += tui/messages.c
core_sources += tui/messages.h
core_sources += tui/session.c
core_sources += tui/session.h

core_sources += tui/table/fields.c
core_sources += tui/table/fields.h
core_sources += tui/table/heading.c
core_sources += tui/table/heading.h
core_sources += tui/table/labels.c
core_sources += tui/table/labels.h
core_sources += tui/table/shorten.c
core_sources += tui/table/shorten.h

core_sources += tui/print/about.c
core_sources += tui/print/about.h
core_sources += tui/print/csv.c
core_sources += tui/print/escape.c
core_sources += tui/print/escape.h
core_sources += tui/print/folded.c
core_sources += tui/print/gate.c
core_sources += tui/print/gate.h
core_sources += tui/print/pprof.c
core_sources += tui/print/protobuf.c
core_sources += tui/print/protobuf.h
core_sources += tui/print/svg.c
core_sources += tui/print/svg_page.c
core_sources += tui/print/svg_page.h
core_sources += tui/print/info.c
core_sources += tui/print/json.c
core_sources += tui/print/output.c
core_sources += tui/print/output.h
core_sources += tui/print/print.c
core_sources += tui/print/print.h
core_sources += tui/print/record.c
core_sources += tui/print/record.h
core_sources += tui/print/report.c
core_sources += tui/print/report.h
core_sources += tui/print/text.c

core_sources += tui/screen/screen.c
core_sources += tui/screen/screen.h
core_sources += tui/screen/browser.c
core_sources += tui/screen/browser.h
core_sources += tui/screen/commands/columns.c
core_sources += tui/screen/commands/commands.c
core_sources += tui/screen/commands/commands.h
core_sources += tui/screen/commands/export.c
core_sources += tui/screen/commands/filters.c
core_sources += tui/screen/commands/help.c
core_sources += tui/screen/commands/history.c
core_sources += tui/screen/commands/menus.c
core_sources += tui/screen/commands/navigation.c
core_sources += tui/screen/commands/option.c
core_sources += tui/screen/commands/search.c
core_sources += tui/screen/commands/source.c
core_sources += tui/screen/foot.c
core_sources += tui/screen/foot.h
core_sources += tui/screen/frame.c
core_sources += tui/screen/frame.h
core_sources += tui/screen/header.c
core_sources += tui/screen/header.h
core_sources += tui/screen/panes/details.c
core_sources += tui/screen/panes/details.h
core_sources += tui/screen/panes/flame.c
core_sources += tui/screen/panes/flame_colors.c
core_sources += tui/screen/panes/flame_colors.h
core_sources += tui/screen/panes/page.c
core_sources += tui/screen/panes/page.h
core_sources += tui/screen/panes/pane.c
core_sources += tui/screen/panes/pane.h
core_sources += tui/screen/panes/table.c
core_sources += tui/screen/panes/table_draw.c
core_sources += tui/screen/panes/table_draw.h
core_sources += tui/screen/panes/table_layout.c
core_sources += tui/screen/panes/table_layout.h
core_sources += tui/screen/panes/tree.c
core_sources += tui/screen/panes/tree.h
core_sources += tui/screen/place.c
core_sources += tui/screen/place.h
core_sources += tui/screen/prompt.c
core_sources += tui/screen/prompt.h
core_sources += tui/screen/scene.c
core_sources += tui/screen/scene.h
core_sources += tui/screen/source_file.c
core_sources += tui/screen/source_file.h
core_sources += tui/screen/terminal/canvas.c
core_sources += tui/screen/terminal/canvas.h
core_sources += tui/screen/terminal/keyboard.c
core_sources += tui/screen/terminal/keyboard.h
core_sources += tui/screen/terminal/terminal.c
core_sources += tui/screen/terminal/terminal.h
core_sources += tui/screen/work.c
core_sources += tui/screen/work.h

core_sources += model/line_costs.c
core_sources += model/line_costs.h
core_sources += model/view/carry.c
core_sources += model/view/carry.h
core_sources += model/view/flame.c
core_sources += model/view/flame.h
core_sources += model/view/hot_path.c
core_sources += model/view/hot_path.h
core_sources += model/view/outline.c
core_sources += model/view/outline.h
core_sources += model/zoom.c
core_sources += model/zoom.h

# The manual pages and completions are made from the tables that the program itself uses.
noinst_PROGRAMS = docs/generate/generate
docs_generate_generate_SOURCES = docs/generate/generate.c docs/generate/parts.h \
	docs/generate/manual.c docs/generate/completions.c
generated = ncprof.1 ncprof.yaml.5 ncprof.bash _ncprof ncprof.fish
$(generated): %: docs/generate/%.in docs/generate/generate$(EXEEXT)
	$(AM_V_GEN)docs/generate/generate <$< >$@.new && mv $@.new $@
completions/ncprof: ncprof.bash
	$(AM_V_at)$(MKDIR_P) completions && cp $< $@
CLEANFILES = $(generated) completions/ncprof $(EXTRA_PROGRAMS)

nodist_man_MANS = ncprof.1 ncprof.yaml.5
bashdir = $(datadir)/bash-completion/completions
zshdir = $(datadir)/zsh/site-functions
fishdir = $(datadir)/fish/vendor_completions.d
bash_DATA = completions/ncprof
zsh_DATA = _ncprof
fish_DATA = ncprof.fish
doc_DATA = COPYING NEWS README docs/example.yaml

install-data-local:
	cd $(srcdir) && for file in docs/*.* docs/formats/* docs/pictures/* docs/regression/*; do \
	    $(MKDIR_P) "$(DESTDIR)$(docdir)/$${file%/*}" && \
	    $(INSTALL_DATA) "$$file" "$(DESTDIR)$(docdir)/$$file" || exit; \
	done

uninstall-local:
	rm -rf "$(DESTDIR)$(docdir)/docs"

# Tests speak TAP, so that the summary counts test cases and not programs.
check_PROGRAMS = tests/unit/run
tests_unit_run_SOURCES = $(unit_sources)
tests_unit_run_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS) -DTEST_DATA='"$(abs_srcdir)/tests/data"'
tests_unit_run_LDADD = $(LDADD) $(CHECK_LIBS)
unit_sources =
unit_sources += tests/unit/run.c
unit_sources += tests/unit/support.c
unit_sources += tests/unit/support.h

unit_sources += tests/unit/ark.c
unit_sources += tests/unit/hhvm.c
unit_sources += tests/unit/folded.c
unit_sources += tests/unit/browsing.c
unit_sources += tests/unit/shorten.c
unit_sources += tests/unit/detail_runs.c

unit_sources += tests/unit/converters.c
unit_sources += tests/unit/foreign.c
unit_sources += tests/unit/perf.c
unit_sources += tests/unit/pprof.c
unit_sources += tests/unit/stack_batch.c
unit_sources += tests/unit/hermes_dumps.c
unit_sources += tests/unit/memprof.c
unit_sources += tests/unit/range_index.c
unit_sources += tests/unit/call_graph.c
unit_sources += tests/unit/callgrind.c
unit_sources += tests/unit/xhprof.c
unit_sources += tests/unit/traceprof.c
unit_sources += tests/unit/traceprof_writer.c
unit_sources += tests/unit/base.c
unit_sources += tests/unit/properties.c
unit_sources += tests/unit/reference.c
unit_sources += tests/unit/reference.h
unit_sources += tests/unit/changing_files.c
unit_sources += tests/unit/recognition.c
unit_sources += tests/unit/fuzz_replay.c
unit_sources += tests/fuzz/target.c

if WITH_JSON
unit_sources += tests/unit/cpuprofile.c
unit_sources += tests/unit/hermes_sampling.c
unit_sources += tests/unit/json.c
unit_sources += tests/unit/json_support.c
unit_sources += tests/unit/json_support.h
unit_sources += tests/unit/speedscope.c
unit_sources += tests/unit/trace_event.c
endif

script_tests =
script_tests += tests/cli/ark.sh
script_tests += tests/cli/hhvm.sh
script_tests += tests/cli/input.sh
script_tests += tests/cli/call_graph.sh
script_tests += tests/cli/traceprof.sh
script_tests += tests/cli/converters.sh
script_tests += tests/cli/binaries.sh
script_tests += tests/cli/hermes_dumps.sh
script_tests += tests/cli/config.sh
script_tests += tests/cli/diff.sh
script_tests += tests/cli/docs.sh
script_tests += tests/cli/gate.sh
script_tests += tests/cli/output.sh
script_tests += tests/cli/limits.sh
script_tests += tests/cli/views.sh

# Built by `./dev bench` and `./dev fuzz`.
EXTRA_PROGRAMS = tests/bench/generate tests/fuzz/fuzzer
tests_bench_generate_SOURCES = tests/bench/generate.c tests/bench/shapes.c tests/bench/shapes.h
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c tests/fuzz/target.c tests/fuzz/target.h
tests_fuzz_fuzzer_LDFLAGS = $(AM_LDFLAGS) -fsanitize=fuzzer

script_tests += tests/screen/tree.sh
script_tests += tests/screen/views.sh
script_tests += tests/screen/filters.sh
script_tests += tests/screen/diff.sh
script_tests += tests/screen/outside.sh
script_tests += tests/screen/terminal.sh
script_tests += tests/screen/random.sh

TESTS = tests/unit/run $(script_tests)
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export NCPROF='$(abs_builddir)/ncprof';

EXTRA_DIST = .clang-format .clang-tidy README.md autogen.sh dev
EXTRA_DIST += $(srcdir)/docs/*.* docs/formats docs/pictures docs/regression $(generated:%=docs/generate/%.in)
EXTRA_DIST += tests/data tests/lib.sh $(script_tests)
EXTRA_DIST += tests/bench/bench.py tests/bench/keys.py tests/bench/measure.py
EXTRA_DIST += tests/fuzz/found tests/fuzz/run.sh tests/package.sh
EXTRA_DIST += tests/screen/lib.sh
