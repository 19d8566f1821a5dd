# Only the code where the time goes is compiled for speed: a smaller module gives its first answer sooner.
function(compile_for_speed layer level)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/core/${layer}/ OUTPUT_VARIABLE patterns)
  file(GLOB files ${patterns})
  string(MAKE_C_IDENTIFIER flowquota_${layer} target)
  set_source_files_properties(${files} TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS ${level})
endfunction()

compile_for_speed(sim -O3 *.cpp)
compile_for_speed(base -O2 json_writer.cpp spelling.cpp utf8.cpp wording.cpp findings.cpp)
compile_for_speed(document -O2 json_reader.cpp tree.cpp placeholders.cpp scanning.cpp)
compile_for_speed(asl -O2 name_index.cpp field.cpp model.cpp path.cpp scanner.cpp rules/fields.cpp rules/transitions.cpp)
compile_for_speed(analysis/flow -O2 what_if.cpp valuation.cpp fold.cpp formula.cpp layout.cpp flow.cpp reduction.cpp
                  from_definition.cpp origins.cpp listed_items.cpp loop_forest.cpp)
compile_for_speed(analysis/footprint -O2 ceilings.cpp quantities.cpp solution.cpp sizes.cpp field_sizes.cpp
                  payloads.cpp task_sizes.cpp fan_out_sizes.cpp least_runs.cpp)
compile_for_speed(analysis/dry_run -O2 value.cpp jsonata_exchange.cpp shared_values.cpp)
compile_for_speed(analysis/load -O2 series/cells.cpp series/table_points.cpp)
compile_for_speed(api -O2 findings_reply.cpp fields.cpp)

# Only the api layer throws, and only its own frames are unwound.
get_property(layers GLOBAL PROPERTY FLOWQUOTA_LAYERS)
foreach(layer IN LISTS layers)
  target_compile_options(${layer} PRIVATE $<IF:$<STREQUAL:${layer},flowquota_api>,-fwasm-exceptions,-fno-exceptions>)
endforeach()

add_library(bindings OBJECT bindings.cpp)
target_compile_options(bindings PRIVATE -fwasm-exceptions)
target_include_directories(bindings PRIVATE ${PROJECT_SOURCE_DIR}/core)

# The bindings come last: EVAL_CTORS turns start-up code into data only as far as the first call into JavaScript.
add_executable(core)
target_link_libraries(core PRIVATE ${layers} bindings embind)
# Node needs no environment of its own: the wrapper compiles the module and hands it over.
# Large functions are not inlined: a browser optimises a function only between its calls, never in a long one.
target_link_options(
  core PRIVATE -fwasm-exceptions -msimd128 -fno-rtti -Wno-version-check
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sEMBIND_AOT -sTEXTDECODER=2 -sEVAL_CTORS
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=300)
