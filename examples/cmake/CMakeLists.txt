cmake_minimum_required(VERSION 3.20)
project(opcodes C)

find_program(TDLAB tdlab REQUIRED)

# The dependency file lists every .td file and template that was read. The header is
# written only if it changes, so an edit to a comment compiles nothing.
add_custom_command(
  OUTPUT opcodes.h
  COMMAND ${TDLAB} generate ${CMAKE_CURRENT_SOURCE_DIR}/opcodes.h.jinja ${CMAKE_CURRENT_SOURCE_DIR}/opcodes.td
          -I ${CMAKE_CURRENT_SOURCE_DIR} -o opcodes.h -d opcodes.d --write-if-changed
  DEPFILE opcodes.d
  VERBATIM)

add_executable(opcodes main.c opcodes.h)
target_include_directories(opcodes PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
