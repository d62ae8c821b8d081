val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state; show(init);
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
