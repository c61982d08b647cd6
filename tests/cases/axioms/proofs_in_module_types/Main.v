Require Import Demo.Base Demo.Types.

Module A := First <+ LAWS.
Module B. Include ALL. End B.
Declare Module C : ALL.
Declare Module D : NESTED with Module Part := Second.
Module E : ALL := A.
