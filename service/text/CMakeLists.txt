groundswell_proto(vocabulary)
groundswell_library(text
  byte_map.cc characters.cc clues.cc cue_words.cc fold.cc mutes.cc one_line.cc segmenter.cc sentences.cc
  stemmer.cc stop_words.cc style.cc tokenizer.cc vocabulary.cc)
target_link_libraries(groundswell_text
  PUBLIC groundswell::core ICU::uc
  PRIVATE groundswell::vocabulary_proto PkgConfig::highway ${STEMMER_LIBRARY})
