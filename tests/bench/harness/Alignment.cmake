# align_code(TARGET): a short loop takes up to twice as long if it straddles a cache line. With aligned code that no longer
# depends on what else a driver links.
function(align_code target)
    target_compile_options(${target} PUBLIC -falign-functions=64 -falign-loops=64)
endfunction()
