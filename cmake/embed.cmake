# Writes the source file that defines api::EmbeddedFiles, so that a build needs no other tool:
#   cmake -D OUTPUT=file.cc -D ROOT=directory -D FILES=a,b/c -P embed.cmake
string(REPLACE "," ";" files "${FILES}")
set(entries "")
foreach(file IN LISTS files)
  file(READ "${ROOT}/${file}" hex HEX)
  file(SIZE "${ROOT}/${file}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${file}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"api/embedded.h\"

std::span<const groundswell::api::EmbeddedFile> groundswell::api::EmbeddedFiles() {
  static constexpr EmbeddedFile kFiles[] = {
${entries}  };
  return kFiles;
}
")
