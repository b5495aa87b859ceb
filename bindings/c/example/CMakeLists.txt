cmake_minimum_required(VERSION 3.16)
project(example C)

include(FetchContent)
FetchContent_Declare(sudoku_check SOURCE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../..")
FetchContent_MakeAvailable(sudoku_check)

add_executable(example main.c)
target_link_libraries(example PRIVATE sudoku_check)

set_target_properties(example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(example PRIVATE -Wall -Wextra -Wconversion -Werror -pedantic)
if(CMAKE_CROSSCOMPILING)
  target_sources(example PRIVATE cortex_m.c)
  target_link_options(example PRIVATE -T "${CMAKE_CURRENT_LIST_DIR}/cortex_m.ld")
endif()
