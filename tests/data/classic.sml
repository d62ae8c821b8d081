(* The script behind the built-in key `snapshots/key_classic.snap`. *)

legalpos(1,1); legalpos(8,8); legalpos(0,4); legalpos(4,9);
color((4,4),init); color((4,5),init); color((1,1),init); color((9,9),init);
emptysquare((3,5),init); emptysquare((4,5),init);
flanks((3,5),init,(1,0)); flanks((3,5),init,(1,~1)); flanks((3,3),init,(1,1));

(* The Perl handout's Figure 2: one move flips along two lines. *)
val figure = (~1,[((2,6),~1),((3,5),1),((4,5),1),((5,5),~1),((4,4),1),((5,4),1),((5,3),1),
                  ((3,2),~1),((4,2),1),((5,2),1)]):state;
flanks((6,2),figure,(~1,1)); flanks((6,2),figure,(~1,0));
show(move((6,2),figure));

(* A move that flanks nothing is still made. *)
move((1,1),init);

(* A flipped piece flips nothing in its turn. *)
move((1,1),(1,[((2,1),~1),((3,1),1),((2,2),~1),((2,3),1)]));
