WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wno-missing-field-initializers $(WERROR)
AM_CPPFLAGS = -include config.h -I$(srcdir) $(NCURSES_CFLAGS) $(PCRE2_CFLAGS) $(YAML_CFLAGS) \
	$(ISAL_CFLAGS) $(ZSTD_CFLAGS) $(XXHASH_CFLAGS) $(SIMDJSON_CFLAGS) \
	$(ELFUTILS_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
AM_CXXFLAGS = -std=c++17 $(WARNINGS)
AM_LDFLAGS = -pthread
LDADD = libncprof.a $(NCURSES_LIBS) $(PCRE2_LIBS) $(YAML_LIBS) $(ISAL_LIBS) \
	$(ZSTD_LIBS) $(SIMDJSON_LIBS) $(ELFUTILS_LIBS) $(IBERTY_LIBS)
ARFLAGS = cr

bin_PROGRAMS = ncprof
ncprof_SOURCES = tui/main.c

# Everything but main(), so that the tests link the very code that ships.
noinst_LIBRARIES = libncprof.a
libncprof_a_SOURCES = \
	config/actions.c config/actions.def config/actions.h \
	config/budgets.c config/budgets.h \
	config/colors.c config/colors.def config/colors.h \
	config/command_line.c config/command_line.h \
	config/config_file.c config/config_file.h \
	config/converters.c config/converters.h \
	config/document.c config/document.h \
	config/help.c config/help.h \
	config/keys.c config/keys.h \
	config/selections.c config/selections.h \
	config/settings.c config/settings.def config/settings.h \
	config/suggest.c config/suggest.h \
	config/values.c config/values.h
libncprof_a_SOURCES += \
	loaders/convert.c loaders/convert.h \
	loaders/event_log.c loaders/event_log.h \
	loaders/load.c loaders/load.h \
	loaders/load_several.c \
	loaders/loader.c loaders/loader.h \
	loaders/parts.c loaders/parts.h \
	loaders/registry.c loaders/registry.def loaders/registry.h
libncprof_a_SOURCES += \
	loaders/formats/ark/ark.c \
	loaders/formats/ark/binary.c loaders/formats/ark/binary.h \
	loaders/formats/ark/dump_list.c \
	loaders/formats/ark/dump_report.c \
	loaders/formats/ark/flat.c \
	loaders/formats/ark/forms.h \
	loaders/formats/ark/headerless.c \
	loaders/formats/ark/pools.c loaders/formats/ark/pools.h \
	loaders/formats/ark/sectioned.c \
	loaders/formats/ark/sections.c loaders/formats/ark/sections.h \
	loaders/formats/ark/text.c loaders/formats/ark/text.h \
	loaders/formats/ark/tree.c loaders/formats/ark/tree.h
libncprof_a_SOURCES += \
	loaders/formats/callgrind/body.c \
	loaders/formats/callgrind/callgrind.c \
	loaders/formats/callgrind/cost_queue.c loaders/formats/callgrind/cost_queue.h \
	loaders/formats/callgrind/header.c \
	loaders/formats/callgrind/names.c loaders/formats/callgrind/names.h \
	loaders/formats/callgrind/reader.h \
	loaders/formats/callgrind/xdebug.c loaders/formats/callgrind/xdebug.h
libncprof_a_SOURCES += \
	loaders/formats/firefox/document.c loaders/formats/firefox/document.h \
	loaders/formats/firefox/firefox.c \
	loaders/formats/firefox/natives.c loaders/formats/firefox/natives.h \
	loaders/formats/firefox/samples.c loaders/formats/firefox/samples.h \
	loaders/formats/firefox/sidecar.c loaders/formats/firefox/sidecar.h \
	loaders/formats/firefox/stacks.c loaders/formats/firefox/stacks.h
libncprof_a_SOURCES += \
	loaders/formats/folded/folded.c \
	loaders/formats/folded/stacks.c loaders/formats/folded/stacks.h \
	loaders/formats/folded/unit.c loaders/formats/folded/unit.h
libncprof_a_SOURCES += \
	loaders/formats/foreign/advice.h \
	loaders/formats/foreign/folders.c loaders/formats/foreign/folders.h \
	loaders/formats/foreign/json.c \
	loaders/formats/foreign/signatures.c
libncprof_a_SOURCES += \
	loaders/formats/heaptrack/code.c loaders/formats/heaptrack/code.h \
	loaders/formats/heaptrack/heap.c loaders/formats/heaptrack/heap.h \
	loaders/formats/heaptrack/heaptrack.c \
	loaders/formats/heaptrack/suppressions.c loaders/formats/heaptrack/suppressions.h
libncprof_a_SOURCES += \
	loaders/formats/hermes/dump.c loaders/formats/hermes/dump.h \
	loaders/formats/hermes/functions.c \
	loaders/formats/hermes/hermes.c \
	loaders/formats/hermes/native_calls.c \
	loaders/formats/hermes/opcodes.c \
	loaders/formats/hermes/sampling.c \
	loaders/formats/hermes/threads.c loaders/formats/hermes/threads.h
libncprof_a_SOURCES += \
	loaders/formats/hhvm/build.c \
	loaders/formats/hhvm/dump.h \
	loaders/formats/hhvm/forms.h \
	loaders/formats/hhvm/guesses.c loaders/formats/hhvm/guesses.h \
	loaders/formats/hhvm/hhvm.c \
	loaders/formats/hhvm/jumpstart.c \
	loaders/formats/hhvm/objects.c loaders/formats/hhvm/objects.h \
	loaders/formats/hhvm/references.c loaders/formats/hhvm/references.h \
	loaders/formats/hhvm/serialized.c \
	loaders/formats/hhvm/targets.c \
	loaders/formats/hhvm/trace.c \
	loaders/formats/hhvm/trace_targets.c loaders/formats/hhvm/trace_targets.h \
	loaders/formats/hhvm/translations.c \
	loaders/formats/hhvm/tree.c loaders/formats/hhvm/tree.h \
	loaders/formats/hhvm/types.c loaders/formats/hhvm/types.h
libncprof_a_SOURCES += \
	loaders/formats/jfr/chunk.c loaders/formats/jfr/chunk.h \
	loaders/formats/jfr/class_names.c loaders/formats/jfr/class_names.h \
	loaders/formats/jfr/event_types.c loaders/formats/jfr/event_types.h \
	loaders/formats/jfr/fields.def \
	loaders/formats/jfr/header.c loaders/formats/jfr/header.h \
	loaders/formats/jfr/jfr.c \
	loaders/formats/jfr/labels.c loaders/formats/jfr/labels.h \
	loaders/formats/jfr/metadata.c loaders/formats/jfr/metadata.h \
	loaders/formats/jfr/objects.c loaders/formats/jfr/objects.h \
	loaders/formats/jfr/pools.c loaders/formats/jfr/pools.h \
	loaders/formats/jfr/samples.c loaders/formats/jfr/samples.h \
	loaders/formats/jfr/settings.c loaders/formats/jfr/settings.h \
	loaders/formats/jfr/stacks.c loaders/formats/jfr/stacks.h \
	loaders/formats/jfr/wire.c loaders/formats/jfr/wire.h
libncprof_a_SOURCES += \
	loaders/formats/memprof/addresses.c loaders/formats/memprof/addresses.h \
	loaders/formats/memprof/allocations.c loaders/formats/memprof/allocations.h \
	loaders/formats/memprof/container.c loaders/formats/memprof/container.h \
	loaders/formats/memprof/counters.c loaders/formats/memprof/counters.h \
	loaders/formats/memprof/indexed.c loaders/formats/memprof/indexed.h \
	loaders/formats/memprof/memprof.c \
	loaders/formats/memprof/names.c loaders/formats/memprof/names.h \
	loaders/formats/memprof/raw.c loaders/formats/memprof/raw.h \
	loaders/formats/memprof/segments.c loaders/formats/memprof/segments.h \
	loaders/formats/memprof/stacks.c loaders/formats/memprof/stacks.h \
	loaders/formats/memprof/table.c loaders/formats/memprof/table.h \
	loaders/formats/memprof/words.h
libncprof_a_SOURCES += \
	loaders/formats/perf/events.c loaders/formats/perf/events.h \
	loaders/formats/perf/layout.c loaders/formats/perf/layout.h \
	loaders/formats/perf/line.c loaders/formats/perf/line.h \
	loaders/formats/perf/perf.c \
	loaders/formats/perf/places.c loaders/formats/perf/places.h \
	loaders/formats/perf/recording.c loaders/formats/perf/recording.h \
	loaders/formats/perf/samples.c loaders/formats/perf/samples.h \
	loaders/formats/perf/stack.c loaders/formats/perf/stack.h \
	loaders/formats/perf/threads.c loaders/formats/perf/threads.h
libncprof_a_SOURCES += \
	loaders/formats/perf_data/address_space.c loaders/formats/perf_data/address_space.h \
	loaders/formats/perf_data/attrs.c loaders/formats/perf_data/attrs.h \
	loaders/formats/perf_data/costs.c loaders/formats/perf_data/costs.h \
	loaders/formats/perf_data/deferred.c loaders/formats/perf_data/deferred.h \
	loaders/formats/perf_data/fields.h \
	loaders/formats/perf_data/files.c loaders/formats/perf_data/files.h \
	loaders/formats/perf_data/format.h \
	loaders/formats/perf_data/header.c loaders/formats/perf_data/header.h \
	loaders/formats/perf_data/mapped_file.c loaders/formats/perf_data/mapped_file.h \
	loaders/formats/perf_data/mappings.c loaders/formats/perf_data/mappings.h \
	loaders/formats/perf_data/order.c loaders/formats/perf_data/order.h \
	loaders/formats/perf_data/reader.c loaders/formats/perf_data/reader.h \
	loaders/formats/perf_data/record.h \
	loaders/formats/perf_data/registers.c loaders/formats/perf_data/registers.h \
	loaders/formats/perf_data/sample.c loaders/formats/perf_data/sample.h \
	loaders/formats/perf_data/stack_set.c loaders/formats/perf_data/stack_set.h \
	loaders/formats/perf_data/stream.c loaders/formats/perf_data/stream.h \
	loaders/formats/perf_data/tasks.c loaders/formats/perf_data/tasks.h \
	loaders/formats/perf_data/traces.c loaders/formats/perf_data/traces.h \
	loaders/formats/perf_data/walker.c loaders/formats/perf_data/walker.h
libncprof_a_SOURCES += \
	loaders/formats/pprof/labels.c loaders/formats/pprof/labels.h \
	loaders/formats/pprof/locations.c loaders/formats/pprof/locations.h \
	loaders/formats/pprof/message.c loaders/formats/pprof/message.h \
	loaders/formats/pprof/notes.c loaders/formats/pprof/notes.h \
	loaders/formats/pprof/pprof.c \
	loaders/formats/pprof/pruning.c loaders/formats/pprof/pruning.h \
	loaders/formats/pprof/samples.c loaders/formats/pprof/samples.h \
	loaders/formats/pprof/types.c loaders/formats/pprof/types.h \
	loaders/formats/pprof/wire.c loaders/formats/pprof/wire.h
libncprof_a_SOURCES += \
	loaders/formats/pstats/marshal.c loaders/formats/pstats/marshal.h \
	loaders/formats/pstats/pstats.c \
	loaders/formats/pstats/stats.c loaders/formats/pstats/stats.h
libncprof_a_SOURCES += \
	loaders/formats/speedscope/build.c \
	loaders/formats/speedscope/document.h \
	loaders/formats/speedscope/speedscope.c
libncprof_a_SOURCES += \
	loaders/formats/trace/calls.c loaders/formats/trace/calls.h \
	loaders/formats/trace/includes.c loaders/formats/trace/includes.h \
	loaders/formats/trace/keys.h \
	loaders/formats/trace/scripts.c loaders/formats/trace/scripts.h \
	loaders/formats/trace/spans.c loaders/formats/trace/spans.h \
	loaders/formats/trace/threads.c loaders/formats/trace/threads.h \
	loaders/formats/trace/trace.c
libncprof_a_SOURCES += \
	loaders/formats/traceprof/line.c loaders/formats/traceprof/line.h \
	loaders/formats/traceprof/rows.c loaders/formats/traceprof/rows.h \
	loaders/formats/traceprof/traceprof.c
libncprof_a_SOURCES += \
	loaders/formats/v8/cpuprofile.c \
	loaders/formats/v8/functions.c loaders/formats/v8/functions.h \
	loaders/formats/v8/heapprofile.c \
	loaders/formats/v8/lines.c loaders/formats/v8/lines.h \
	loaders/formats/v8/nested.c \
	loaders/formats/v8/profile.c loaders/formats/v8/profile.h \
	loaders/formats/v8/samples.c
libncprof_a_SOURCES += \
	loaders/formats/xhprof/json.c loaders/formats/xhprof/json.h \
	loaders/formats/xhprof/run.c loaders/formats/xhprof/run.h \
	loaders/formats/xhprof/serialized.c loaders/formats/xhprof/serialized.h \
	loaders/formats/xhprof/xhprof.c
libncprof_a_SOURCES += \
	loaders/input/cursor.c loaders/input/cursor.h \
	loaders/input/decoders.c \
	loaders/input/file_source.c \
	loaders/input/input.c loaders/input/input.h \
	loaders/input/program.c loaders/input/program.h \
	loaders/input/read_ahead.c \
	loaders/input/replay.c \
	loaders/input/source.h
libncprof_a_SOURCES += \
	loaders/json/batch.c loaders/json/batch.h \
	loaders/json/detect.c loaders/json/detect.h \
	loaders/json/document.c loaders/json/document.h \
	loaders/json/each.c \
	loaders/json/id_tree.c loaders/json/id_tree.h \
	loaders/json/json.c loaders/json/json.h \
	loaders/json/parser.h \
	loaders/json/scan.c loaders/json/scan.h \
	loaders/json/steps.c loaders/json/steps.h \
	loaders/json/value.h
libncprof_a_SOURCES += \
	loaders/source_maps/base64.c loaders/source_maps/base64.h \
	loaders/source_maps/finder.c loaders/source_maps/finder.h \
	loaders/source_maps/link.c loaders/source_maps/link.h \
	loaders/source_maps/map.c loaders/source_maps/map.h \
	loaders/source_maps/mappings.c loaders/source_maps/mappings.h \
	loaders/source_maps/source_maps.c loaders/source_maps/source_maps.h \
	loaders/source_maps/url.c loaders/source_maps/url.h
libncprof_a_SOURCES += \
	loaders/symbols/binary.c loaders/symbols/binary.h \
	loaders/symbols/build_id.c loaders/symbols/build_id.h \
	loaders/symbols/debug_info.c loaders/symbols/debug_info.h \
	loaders/symbols/demangle.c loaders/symbols/demangle.h \
	loaders/symbols/elf_file.c loaders/symbols/elf_file.h \
	loaders/symbols/elf_symbols.c loaders/symbols/elf_symbols.h \
	loaders/symbols/jit_map.c loaders/symbols/jit_map.h \
	loaders/symbols/kernel.c loaders/symbols/kernel.h \
	loaders/symbols/machine_code.c loaders/symbols/machine_code.h \
	loaders/symbols/missing.c loaders/symbols/missing.h \
	loaders/symbols/module.c loaders/symbols/module.h \
	loaders/symbols/module_spec.h \
	loaders/symbols/range_index.c loaders/symbols/range_index.h \
	loaders/symbols/search.c loaders/symbols/search.h \
	loaders/symbols/symbol_table.c loaders/symbols/symbol_table.h \
	loaders/symbols/symbolizer.c loaders/symbols/symbolizer.h \
	loaders/symbols/unnamed.c loaders/symbols/unnamed.h
libncprof_a_SOURCES += \
	loaders/symbols/unwind/call_frames.c loaders/symbols/unwind/call_frames.h \
	loaders/symbols/unwind/expression.c loaders/symbols/unwind/expression.h \
	loaders/symbols/unwind/machine_state.c loaders/symbols/unwind/machine_state.h \
	loaders/symbols/unwind/unwind.c loaders/symbols/unwind/unwind.h
libncprof_a_SOURCES += \
	loaders/syntax/ark_names.c loaders/syntax/ark_names.h \
	loaders/syntax/folded_line.c loaders/syntax/folded_line.h \
	loaders/syntax/folded_survey.c loaders/syntax/folded_survey.h \
	loaders/syntax/pprof_schema.h \
	loaders/syntax/traceprof_notes.h
libncprof_a_SOURCES += \
	model/converter.h \
	model/details.c model/details.h \
	model/graph.c model/graph.h \
	model/graph_lines.c model/graph_lines.h \
	model/labels.c model/labels.h \
	model/metric.c model/metric.h \
	model/metrics.c model/metrics.h \
	model/names.c model/names.h \
	model/origin.c model/origin.h \
	model/profile.c model/profile.h \
	model/recording.c model/recording.h \
	model/samples.c model/samples.h \
	model/scope.c model/scope.h \
	model/stacks.c model/stacks.h \
	model/symbols.c model/symbols.h \
	model/totals.c model/totals.h \
	model/units.c model/units.h
libncprof_a_SOURCES += \
	model/annotate/place_costs.c model/annotate/place_costs.h
libncprof_a_SOURCES += \
	model/base/arena.c model/base/arena.h \
	model/base/buffer.c model/base/buffer.h \
	model/base/cleanup.c model/base/cleanup.h \
	model/base/error.c model/base/error.h \
	model/base/hash_index.c model/base/hash_index.h \
	model/base/key_table.c model/base/key_table.h \
	model/base/limits.h \
	model/base/memory.c model/base/memory.h \
	model/base/number.c model/base/number.h \
	model/base/parallel.c model/base/parallel.h \
	model/base/process.c model/base/process.h \
	model/base/progress.h \
	model/base/regex.c model/base/regex.h \
	model/base/regular_file.c model/base/regular_file.h \
	model/base/sorted.h \
	model/base/source_file.c model/base/source_file.h \
	model/base/span.c model/base/span.h \
	model/base/string_table.c model/base/string_table.h \
	model/base/text.c model/base/text.h \
	model/base/work_queue.c model/base/work_queue.h
libncprof_a_SOURCES += \
	model/builder/builder.c model/builder/builder.h \
	model/builder/child_lists.c model/builder/child_lists.h \
	model/builder/graft.c model/builder/graft.h \
	model/builder/metrics.c \
	model/builder/period.c model/builder/period.h \
	model/builder/samples.c model/builder/samples.h \
	model/builder/stack_batch.c model/builder/stack_batch.h \
	model/builder/stack_builder.c model/builder/stack_builder.h \
	model/builder/stack_sort.c model/builder/stack_sort.h
libncprof_a_SOURCES += \
	model/call_graph/call_graph.c model/call_graph/call_graph.h \
	model/call_graph/costs.c model/call_graph/costs.h \
	model/call_graph/cycles.c model/call_graph/cycles.h \
	model/call_graph/estimate.c model/call_graph/estimate.h \
	model/call_graph/leftovers.c model/call_graph/leftovers.h \
	model/call_graph/paths.c model/call_graph/paths.h \
	model/call_graph/regroup.c model/call_graph/regroup.h \
	model/call_graph/shares.c model/call_graph/shares.h \
	model/call_graph/table.c model/call_graph/table.h
libncprof_a_SOURCES += \
	model/compare/averaging.c model/compare/averaging.h \
	model/compare/budget.c model/compare/budget.h \
	model/compare/common_metrics.c model/compare/common_metrics.h \
	model/compare/diff.c model/compare/diff.h \
	model/compare/merge.c model/compare/merge.h \
	model/compare/moved_cost.c model/compare/moved_cost.h \
	model/compare/run_costs.c model/compare/run_costs.h \
	model/compare/sampling.c model/compare/sampling.h \
	model/compare/scaling.c model/compare/scaling.h \
	model/compare/student.c model/compare/student.h \
	model/compare/welch.c model/compare/welch.h
libncprof_a_SOURCES += \
	model/filter/derive.c model/filter/derive.h \
	model/filter/pattern.c model/filter/pattern.h \
	model/filter/placement.c model/filter/placement.h \
	model/filter/projection.c model/filter/projection.h \
	model/filter/regroup.c model/filter/regroup.h \
	model/filter/search.c model/filter/search.h \
	model/filter/zoom.c model/filter/zoom.h
libncprof_a_SOURCES += \
	model/identity/granularity.c model/identity/granularity.h \
	model/identity/identity.c model/identity/identity.h \
	model/identity/namesakes.c model/identity/namesakes.h \
	model/identity/packages.c model/identity/packages.h \
	model/identity/pairing.c model/identity/pairing.h \
	model/identity/path_table.c model/identity/path_table.h
libncprof_a_SOURCES += \
	model/select/grouping.c model/select/grouping.h \
	model/select/resolve.c model/select/resolve.h \
	model/select/selection.c model/select/selection.h \
	model/select/time_range.c model/select/time_range.h \
	model/select/trail.c model/select/trail.h
libncprof_a_SOURCES += \
	model/timeline/activity.c model/timeline/activity.h \
	model/timeline/axis.c model/timeline/axis.h \
	model/timeline/blocks.c model/timeline/blocks.h \
	model/timeline/chart.c model/timeline/chart.h \
	model/timeline/lanes.c model/timeline/lanes.h \
	model/timeline/timeline.c model/timeline/timeline.h \
	model/timeline/track.c model/timeline/track.h \
	model/timeline/usage.h
libncprof_a_SOURCES += \
	model/view/carry.c model/view/carry.h \
	model/view/chains.c \
	model/view/changes.c model/view/changes.h \
	model/view/column.c model/view/column.h \
	model/view/expand.c \
	model/view/flame.c model/view/flame.h \
	model/view/flat.c \
	model/view/graph_edges.c \
	model/view/hot_path.c model/view/hot_path.h \
	model/view/hot_spots.c model/view/hot_spots.h \
	model/view/labels.c model/view/labels.h \
	model/view/method.h \
	model/view/order.c model/view/order.h \
	model/view/outline.c model/view/outline.h \
	model/view/thresholds.c model/view/thresholds.h \
	model/view/timeline.c model/view/timeline.h \
	model/view/top_down.c \
	model/view/values.c model/view/values.h \
	model/view/view.c model/view/view.h
libncprof_a_SOURCES += \
	tui/messages.c tui/messages.h \
	tui/session.c tui/session.h \
	tui/session_view.c
libncprof_a_SOURCES += \
	tui/annotate/annotation.c tui/annotate/annotation.h \
	tui/annotate/instructions.c tui/annotate/instructions.h \
	tui/annotate/objdump.c tui/annotate/objdump.h \
	tui/annotate/source.c tui/annotate/source.h \
	tui/annotate/source_text.c tui/annotate/source_text.h
libncprof_a_SOURCES += \
	tui/export/folded.c \
	tui/export/folded_names.c tui/export/folded_names.h \
	tui/export/pprof.c \
	tui/export/protobuf.c tui/export/protobuf.h \
	tui/export/svg.c \
	tui/export/svg_page.c tui/export/svg_page.h \
	tui/export/traceprof.c
libncprof_a_SOURCES += \
	tui/output/destination.c tui/output/destination.h \
	tui/output/encoder.c tui/output/encoder.h \
	tui/output/escape.c tui/output/escape.h \
	tui/output/output.c tui/output/output.h
libncprof_a_SOURCES += \
	tui/print/about.c tui/print/about.h \
	tui/print/annotations.c tui/print/annotations.h \
	tui/print/csv.c \
	tui/print/culprit.c tui/print/culprit.h \
	tui/print/gate.c tui/print/gate.h \
	tui/print/info.c \
	tui/print/json.c \
	tui/print/markdown.c \
	tui/print/print.c tui/print/print.h \
	tui/print/record.c tui/print/record.h \
	tui/print/report.c tui/print/report.h \
	tui/print/text.c \
	tui/print/verdict_text.c tui/print/verdict_text.h
libncprof_a_SOURCES += \
	tui/screen/baseline.c tui/screen/baseline.h \
	tui/screen/browser.c tui/screen/browser.h \
	tui/screen/foot.c tui/screen/foot.h \
	tui/screen/frame.c tui/screen/frame.h \
	tui/screen/header.c tui/screen/header.h \
	tui/screen/mouse.c tui/screen/mouse.h \
	tui/screen/overview.c tui/screen/overview.h \
	tui/screen/path_prompt.c tui/screen/path_prompt.h \
	tui/screen/place.c tui/screen/place.h \
	tui/screen/prompt.c tui/screen/prompt.h \
	tui/screen/scene.c tui/screen/scene.h \
	tui/screen/screen.c tui/screen/screen.h \
	tui/screen/strip.c tui/screen/strip.h \
	tui/screen/time_cells.c tui/screen/time_cells.h \
	tui/screen/work.c tui/screen/work.h
libncprof_a_SOURCES += \
	tui/screen/commands/code.c \
	tui/screen/commands/columns.c \
	tui/screen/commands/commands.c tui/screen/commands/commands.h \
	tui/screen/commands/export.c \
	tui/screen/commands/files.c \
	tui/screen/commands/filters.c \
	tui/screen/commands/help.c \
	tui/screen/commands/history.c \
	tui/screen/commands/labels.c \
	tui/screen/commands/menus.c \
	tui/screen/commands/navigation.c \
	tui/screen/commands/option.c \
	tui/screen/commands/range.c \
	tui/screen/commands/search.c
libncprof_a_SOURCES += \
	tui/screen/panes/code.c tui/screen/panes/code.h \
	tui/screen/panes/code_draw.c \
	tui/screen/panes/details.c tui/screen/panes/details.h \
	tui/screen/panes/flame.c \
	tui/screen/panes/flame_colors.c tui/screen/panes/flame_colors.h \
	tui/screen/panes/menu.c tui/screen/panes/menu.h \
	tui/screen/panes/overlay.c tui/screen/panes/overlay.h \
	tui/screen/panes/page.c tui/screen/panes/page.h \
	tui/screen/panes/pane.c tui/screen/panes/pane.h \
	tui/screen/panes/table.c \
	tui/screen/panes/table_draw.c tui/screen/panes/table_draw.h \
	tui/screen/panes/table_layout.c tui/screen/panes/table_layout.h \
	tui/screen/panes/table_names.c tui/screen/panes/table_names.h \
	tui/screen/panes/timeline.c tui/screen/panes/timeline.h \
	tui/screen/panes/timeline_cursor.c \
	tui/screen/panes/timeline_draw.c \
	tui/screen/panes/tree.c tui/screen/panes/tree.h
libncprof_a_SOURCES += \
	tui/screen/terminal/canvas.c tui/screen/terminal/canvas.h \
	tui/screen/terminal/keyboard.c tui/screen/terminal/keyboard.h \
	tui/screen/terminal/terminal.c tui/screen/terminal/terminal.h
libncprof_a_SOURCES += \
	tui/table/field_text.c \
	tui/table/fields.c tui/table/fields.h \
	tui/table/heading.c tui/table/heading.h \
	tui/table/labels.c tui/table/labels.h \
	tui/table/prune.c tui/table/prune.h \
	tui/table/shorten.c tui/table/shorten.h
if WITH_JSON
libncprof_a_SOURCES += loaders/json/parser.cpp
# Programs are linked as C in either build, so the C++ runtime has to be named.
LDADD += -lstdc++
endif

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

fuzz_target = tests/fuzz/invariants.c tests/fuzz/invariants.h tests/fuzz/target.c tests/fuzz/target.h

# Tests speak TAP, so that the summary counts test cases and not programs.
check_PROGRAMS = tests/unit/run
tests_unit_run_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS) -DTEST_DATA='"$(abs_srcdir)/tests/data"'
tests_unit_run_LDADD = $(LDADD) $(CHECK_LIBS)
tests_unit_run_SOURCES = $(fuzz_target)
tests_unit_run_SOURCES += \
	tests/unit/ark.c \
	tests/unit/base.c \
	tests/unit/browsing.c \
	tests/unit/call_graph.c \
	tests/unit/callgrind.c \
	tests/unit/changing_files.c \
	tests/unit/converters.c \
	tests/unit/decoders.c \
	tests/unit/detail_runs.c \
	tests/unit/folded.c \
	tests/unit/foreign.c \
	tests/unit/fuzz_replay.c \
	tests/unit/heaptrack.c \
	tests/unit/hermes_dumps.c \
	tests/unit/hhvm.c \
	tests/unit/jfr.c \
	tests/unit/jfr_writer.c tests/unit/jfr_writer.h \
	tests/unit/memprof.c \
	tests/unit/perf.c \
	tests/unit/perf_data.c \
	tests/unit/pprof.c \
	tests/unit/properties.c \
	tests/unit/pstats.c \
	tests/unit/range_index.c \
	tests/unit/recognition.c \
	tests/unit/reference.c tests/unit/reference.h \
	tests/unit/run.c \
	tests/unit/runs.c \
	tests/unit/selections.c \
	tests/unit/shorten.c \
	tests/unit/stack_batch.c \
	tests/unit/support.c tests/unit/support.h \
	tests/unit/symbols.c \
	tests/unit/timeline.c \
	tests/unit/traceprof.c \
	tests/unit/traceprof_writer.c \
	tests/unit/trial.c tests/unit/trial.h \
	tests/unit/xhprof.c
if WITH_JSON
tests_unit_run_SOURCES += \
	tests/unit/cpuprofile.c \
	tests/unit/firefox.c \
	tests/unit/heapprofile.c \
	tests/unit/source_maps.c \
	tests/unit/hermes_sampling.c \
	tests/unit/json.c \
	tests/unit/json_support.c tests/unit/json_support.h \
	tests/unit/speedscope.c \
	tests/unit/trace_event.c
endif

script_tests = \
	tests/cli/ark.sh \
	tests/cli/binaries.sh \
	tests/cli/call_graph.sh \
	tests/cli/config.sh \
	tests/cli/converters.sh \
	tests/cli/destination.sh \
	tests/cli/diff.sh \
	tests/cli/docs.sh \
	tests/cli/firefox.sh \
	tests/cli/format_pitfalls.sh \
	tests/cli/gate.sh \
	tests/cli/gate_pitfalls.sh \
	tests/cli/granularity.sh \
	tests/cli/hermes_dumps.sh \
	tests/cli/hhvm.sh \
	tests/cli/identity.sh \
	tests/cli/input.sh \
	tests/cli/jfr.sh \
	tests/cli/limits.sh \
	tests/cli/list.sh \
	tests/cli/output.sh \
	tests/cli/perf_data.sh \
	tests/cli/python_and_heap.sh \
	tests/cli/recognition.sh \
	tests/cli/runs.sh \
	tests/cli/selections.sh \
	tests/cli/source_maps.sh \
	tests/cli/traceprof.sh \
	tests/cli/views.sh
script_tests += \
	tests/screen/code.sh \
	tests/screen/diff.sh \
	tests/screen/files.sh \
	tests/screen/filters.sh \
	tests/screen/outside.sh \
	tests/screen/random.sh \
	tests/screen/selections.sh \
	tests/screen/source_maps.sh \
	tests/screen/terminal.sh \
	tests/screen/timeline.sh \
	tests/screen/tree.sh \
	tests/screen/views.sh

# Built by `./dev bench` and `./dev fuzz`.
EXTRA_PROGRAMS = tests/bench/generate tests/fuzz/fuzzer
tests_bench_generate_SOURCES = tests/bench/generate.c tests/bench/shapes.c tests/bench/shapes.h
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(fuzz_target)
tests_fuzz_fuzzer_LDFLAGS = $(AM_LDFLAGS) -fsanitize=fuzzer

TESTS = tests/unit/run $(script_tests)
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export NCPROF='$(abs_builddir)/ncprof';

EXTRA_DIST = .clang-format .clang-tidy README.md autogen.sh dev
EXTRA_DIST += $(srcdir)/docs/*.* docs/formats docs/pictures docs/regression $(generated:%=docs/generate/%.in)
EXTRA_DIST += tests/data tests/lib.sh $(script_tests)
EXTRA_DIST += $(srcdir)/tests/bench/*.py
EXTRA_DIST += tests/fuzz/found tests/fuzz/run.sh tests/package.sh
EXTRA_DIST += tests/screen/lib.sh
