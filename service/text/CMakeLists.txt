groundswell_proto(vocabulary)
groundswell_library(text
  affixes.cc byte_map.cc characters.cc clues.cc cue_words.cc fold.cc forms.cc languages.cc links.cc
  markup.cc mutes.cc name.cc one_line.cc passage.cc query.cc segmenter.cc sentences.cc stemmer.cc stop_words.cc
  style.cc tokenizer.cc tongues.cc unspaced.cc variants.cc vocabulary.cc)
target_link_libraries(groundswell_text
  PUBLIC groundswell::core ICU::uc
  PRIVATE groundswell::vocabulary_proto PkgConfig::highway ${STEMMER_LIBRARY})
