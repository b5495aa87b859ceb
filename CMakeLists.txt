# The C library, as the target `sudoku_check`. Cargo builds it.
cmake_minimum_required(VERSION 3.16)
project(sudoku_check C)

set(SUDOKU_CHECK_RUST_TARGET "" CACHE STRING "The Rust target, if the C flags do not tell it")
find_program(SUDOKU_CHECK_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT SUDOKU_CHECK_CARGO)
  message(FATAL_ERROR "sudoku_check is built by cargo, which was not found: see https://rustup.rs")
endif()

set(bindings "${CMAKE_CURRENT_SOURCE_DIR}/bindings/c")
set(target "${SUDOKU_CHECK_RUST_TARGET}")
if(NOT target)
  include("${bindings}/rust_target.cmake")
  sudoku_check_rust_target(target)
endif()
set(profile release)
if(target MATCHES "-none")
  set(profile firmware)
endif()
set(name "${CMAKE_STATIC_LIBRARY_PREFIX}sudoku_check${CMAKE_STATIC_LIBRARY_SUFFIX}")
get_filename_component(archive "${CMAKE_CURRENT_BINARY_DIR}/cargo/${target}/${profile}/${name}" ABSOLUTE)

set(arguments build --locked --profile ${profile} --target-dir "${CMAKE_CURRENT_BINARY_DIR}/cargo")
if(target)
  list(APPEND arguments --target ${target})
endif()
# It always runs: only cargo knows whether the archive is up to date.
add_custom_target(sudoku_check_cargo
  COMMAND "${SUDOKU_CHECK_CARGO}" ${arguments}
  WORKING_DIRECTORY "${bindings}"
  BYPRODUCTS "${archive}"
  VERBATIM)

add_library(sudoku_check STATIC IMPORTED GLOBAL)
add_dependencies(sudoku_check sudoku_check_cargo)
set_target_properties(sudoku_check PROPERTIES
  IMPORTED_LOCATION "${archive}"
  INTERFACE_INCLUDE_DIRECTORIES "${bindings}/include")
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_libraries(sudoku_check INTERFACE pthread dl)
endif()
