(* The margin and the norm of the Bayes classifier, as sums over all dichotomies. One more point doubles them. *)
From PacProofs Require Import Basics Statements CentralBinomials BestC.

Lemma floor_between x n : IZR n <= x < IZR n + 1 -> Int_part x = n.
Proof.
  intros.
  unfold Int_part.
  rewrite <- (tech_up x (n + 1)); [ lia | | ]; rewrite plus_IZR; lra.
Qed.

Lemma floor_integer n : Int_part (IZR n) = n.
Proof.
  apply floor_between.
  lra.
Qed.

Lemma power_of_two k : (0 <= k)%Z -> powerRZ 2 k = IZR (2 ^ k).
Proof.
  intros H.
  induct k H; [ reflexivity | ].
  rewrite power_next, Z.pow_add_r, mult_IZR, IH by lia.
  reflexivity.
Qed.

Lemma floor_shifted j k : (0 <= k)%Z -> Int_part (IZR j * powerRZ 2 (- k)) = (j / 2 ^ k)%Z.
Proof.
  intros H.
  rewrite powerRZ_neg', power_of_two by lia.
  assert (0 < 2 ^ k)%Z as size by lia.
  pose proof (IZR_lt _ _ size).
  apply floor_between.
  split; [ apply Rle_div_r | apply Rlt_div_l ]; try lra.
  - rewrite <- mult_IZR, Z.mul_comm.
    now apply IZR_le, Z.mul_div_le.
  - rewrite <- plus_IZR, <- mult_IZR, Z.mul_comm.
    now apply IZR_lt, Z.mul_succ_div_gt.
Qed.

Lemma h_digit j i : (1 <= i)%Z -> h_ j i = (1 - 2 * (j / 2 ^ (i - 1) - 2 * (j / 2 ^ i)))%Z.
Proof.
  intros.
  unfold h_.
  replace (1 - i)%Z with (- (i - 1))%Z by lia.
  now rewrite !floor_shifted by lia.
Qed.

Lemma h_sign j i : (h_ j i = 1 \/ h_ j i = -1)%Z.
Proof.
  unfold h_.
  replace (1 - i)%Z with (- i + 1)%Z by lia.
  rewrite powerRZ_add, powerRZ_1, <- Rmult_assoc by lra.
  set (x := IZR j * powerRZ 2 (- i)).
  destruct (base_Int_part x), (base_Int_part (x * 2)).
  assert (-1 < Int_part (x * 2) - 2 * Int_part x < 2)%Z by (split; apply lt_IZR; push_IZR; lra).
  lia.
Qed.

Lemma N_value m : (0 <= m)%Z -> N_ m = IZR (2 ^ m).
Proof.
  intros H.
  unfold N_.
  induct m H; [ reflexivity | ].
  rewrite product_last, Z.pow_add_r, mult_IZR, IH by lia.
  reflexivity.
Qed.

Lemma N_count m : (0 <= m)%Z -> Int_part (N_ m) = (2 ^ m)%Z.
Proof.
  intros.
  now rewrite N_value, floor_integer.
Qed.

Lemma h_repeats m j i : (1 <= i <= m)%Z -> h_ (j + 2 ^ m) i = h_ j i.
Proof.
  intros.
  rewrite !h_digit by lia.
  replace (2 ^ m)%Z with (2 * 2 ^ (m - i) * 2 ^ (i - 1))%Z at 1
    by (rewrite <- Z.pow_succ_r, <- Z.pow_add_r by lia; f_equal; lia).
  replace (2 ^ m)%Z with (2 ^ (m - i) * 2 ^ i)%Z by (rewrite <- Z.pow_add_r by lia; f_equal; lia).
  rewrite !Z.div_add by (apply Z.pow_nonzero; lia).
  ring.
Qed.

Lemma h_newest m j : (0 <= m)%Z -> (0 <= j < 2 ^ m)%Z -> (h_ j (m + 1) = 1 /\ h_ (j + 2 ^ m) (m + 1) = -1)%Z.
Proof.
  intros.
  rewrite !h_digit, Z.add_simpl_r, Z.pow_add_r by lia.
  rewrite <- (Z.div_unique (j + 2 ^ m) (2 ^ m) 1 j), !Z.div_small; lia.
Qed.

Lemma errors_doubled m y j : (0 <= m)%Z -> (0 <= j < 2 ^ m)%Z ->
  errors_ (m + 1) y j = errors_ m y j + miss_ 1 (y (m + 1)%Z) /\
  errors_ (m + 1) y (j + 2 ^ m) = errors_ m y j + miss_ (-1) (y (m + 1)%Z).
Proof.
  intros H Hj.
  unfold errors_.
  rewrite !sum_last by lia.
  destruct (h_newest m j H Hj) as [ -> -> ].
  split; [ reflexivity | f_equal ].
  apply sum_same.
  intros.
  now rewrite h_repeats.
Qed.

Lemma miss_cases a b : a = b /\ miss_ a b = 0 \/ a <> b /\ miss_ a b = 1.
Proof.
  unfold miss_.
  destruct (Req_dec a b); [ rewrite indicator_true | rewrite indicator_false ]; auto; lra.
Qed.

Definition wrong (m : Z) (y : Z -> R) (j : Z) : Z := Int_part (errors_ m y j).

Lemma errors_whole m y j : errors_ m y j = IZR (wrong m y j) /\ (0 <= wrong m y j)%Z.
Proof.
  assert (exists k, errors_ m y j = IZR k /\ (0 <= k)%Z) as (k & whole & ?);
    [ | unfold wrong; now rewrite whole, floor_integer ].
  unfold errors_.
  pattern m.
  apply (sum_induction 1); clear m; intros m H.
  - exists 0%Z.
    now rewrite sum_empty.
  - intros (k & whole & ?).
    rewrite sum_last, whole by lia.
    destruct (miss_cases (IZR (h_ j (m + 1))) (y (m + 1)%Z)) as [ [ _ -> ] | [ _ -> ] ];
      [ exists k | exists (k + 1)%Z ]; push_IZR; routine.
Qed.

(* Of the two extensions of a dichotomy, just one errs on the new point. *)
Lemma wrong_doubled m y j : (0 <= m)%Z -> signs_ (m + 1) y -> (0 <= j < 2 ^ m)%Z ->
  y (m + 1)%Z = 1 /\ wrong (m + 1) y j = wrong m y j /\ wrong (m + 1) y (j + 2 ^ m) = (wrong m y j + 1)%Z \/
  y (m + 1)%Z = -1 /\ wrong (m + 1) y j = (wrong m y j + 1)%Z /\ wrong (m + 1) y (j + 2 ^ m) = wrong m y j.
Proof.
  intros H signs Hj.
  destruct (errors_doubled m y j H Hj) as [ first second ].
  rewrite !(fun m j => proj1 (errors_whole m y j)) in first, second.
  pose proof (miss_cases 1 (y (m + 1)%Z)).
  pose proof (miss_cases (-1) (y (m + 1)%Z)).
  destruct (signs (m + 1)%Z); try lia; [ left | right ]; conjuncts; try apply eq_IZR; push_IZR; lra.
Qed.

Definition total (m : Z) (f : Z -> R) : R := sum_of f 0 (Int_part (N_ m) - 1).

Lemma total_first f : total 0 f = f 0%Z.
Proof.
  unfold total.
  rewrite N_count by lia.
  apply Rplus_0_l.
Qed.

Lemma total_scale p f g m : (forall j, g j = p * f j) -> total m g = p * total m f.
Proof.
  intros.
  now apply sum_scale.
Qed.

Lemma total_doubled p q f g h m : (0 <= m)%Z ->
  (forall j, (0 <= j < 2 ^ m)%Z -> h j + h (j + 2 ^ m)%Z = p * f j + q * g j) ->
  total (m + 1) h = p * total m f + q * total m g.
Proof.
  intros H pairs.
  unfold total.
  rewrite !N_count, Z.pow_add_r by lia.
  assert (0 < 2 ^ m)%Z by lia.
  set (n := (2 ^ m)%Z) in *.
  clearbody n.
  assert (forall k, (-1 <= k)%Z -> sum_of h 0 (k + n) = sum_of h 0 (n - 1) + sum_of (fun j => h (j + n)%Z) 0 k)
    as halves.
  { intros k Hk.
    induct k Hk; [ rewrite (sum_empty _ 0 (-1)), Rplus_0_r by lia; f_equal; lia | ].
    rewrite sum_last, <- Rplus_assoc, <- IH by lia.
    replace (k + 1 + n)%Z with (k + n + 1)%Z by lia.
    apply sum_last.
    lia. }
  replace (n * 2 ^ 1 - 1)%Z with (n - 1 + n)%Z by lia.
  rewrite halves by lia.
  rewrite <- (sum_linear p q f g (fun j => h j + h (j + n)%Z)) by (intros; apply pairs; lia).
  rewrite (sum_linear 1 1 h (fun j => h (j + n)%Z) (fun j => h j + h (j + n)%Z)); intros; ring.
Qed.

Lemma signs_fewer m y : signs_ (m + 1) y -> signs_ m y.
Proof.
  intros signs l low high.
  apply signs; lia.
Qed.

Lemma wrong_first y j : wrong 0 y j = 0%Z.
Proof. apply (floor_integer 0). Qed.

Definition weighted (m : Z) (y : Z -> R) (z : R) (j : Z) : R := powerRZ z (wrong m y j).
Definition vote (m : Z) (y : Z -> R) (i : Z) (z : R) (j : Z) : R := weighted m y z j * y i * IZR (h_ j i).

Ltac doubling m y j H signs Hj :=
  pose proof (proj2 (errors_whole m y j)); unfold vote, weighted;
  destruct (wrong_doubled m y j H signs Hj) as [ (label & -> & ->) | (label & -> & ->) ]; rewrite ?power_next by lia.

Lemma weights m y z : (0 <= m)%Z -> signs_ m y -> total m (weighted m y z) = powerRZ (1 + z) m.
Proof.
  intros H.
  induct m H; intros signs; [ rewrite total_first; unfold weighted; now rewrite wrong_first | ].
  rewrite (total_doubled 1 z (weighted m y z) (weighted m y z)), IH, power_next; auto using signs_fewer; [ ring | ].
  intros j Hj.
  doubling m y j H signs Hj; ring.
Qed.

Lemma votes m y i z : (1 <= i <= m)%Z -> signs_ m y -> total m (vote m y i z) = (1 - z) * powerRZ (1 + z) (m - 1).
Proof.
  intros [ low high ].
  assert (0 <= m)%Z as H by lia.
  revert high.
  induct m H; intros high signs; [ lia | ].
  rewrite Z.add_simpl_r.
  destruct (Z.eq_dec i (m + 1)) as [ -> | earlier ].
  - rewrite (total_doubled 1 (- z) (weighted m y z) (weighted m y z)), weights; auto using signs_fewer; [ ring | ].
    intros j Hj.
    doubling m y j H signs Hj; destruct (h_newest m j H Hj) as [ -> -> ]; rewrite label; ring.
  - rewrite (total_doubled 1 z (vote m y i z) (vote m y i z)), IH; auto using signs_fewer; try lia.
    + replace (powerRZ (1 + z) m) with (powerRZ (1 + z) (m - 1 + 1)) by (f_equal; lia).
      rewrite power_next by lia.
      ring.
    + intros j Hj.
      doubling m y j H signs Hj; rewrite h_repeats by lia; ring.
Qed.

Definition shell (m : Z) (y : Z -> R) (k j : Z) : R := indicator (errors_ m y j = IZR k).

Lemma shell_value m y k j : shell m y k j = if (wrong m y j =? k)%Z then 1 else 0.
Proof.
  unfold shell.
  rewrite (proj1 (errors_whole m y j)).
  destruct (Z.eqb_spec (wrong m y j) k); [ apply indicator_true; congruence | now apply indicator_false, IZR_neq ].
Qed.

Lemma shells m y : (0 <= m)%Z -> signs_ m y -> forall k, total m (shell m y k) = IZR (binomial m k).
Proof.
  intros H.
  induct m H; intros signs k.
  - rewrite total_first, shell_value, wrong_first.
    destruct k; try reflexivity.
    unfold binomial.
    replace (Z.to_nat (Z.pos p)) with (S (pred (Pos.to_nat p))) by lia.
    now rewrite (falling_first (-1)).
  - rewrite (total_doubled 1 1 (shell m y k) (shell m y (k - 1))), !IH, pascal, plus_IZR; auto using signs_fewer;
      [ ring | ].
    intros j Hj.
    rewrite !shell_value.
    doubling m y j H signs Hj; destruct (Z.eqb_spec (wrong m y j + 1) k), (Z.eqb_spec (wrong m y j) (k - 1));
      (lia || ring).
Qed.

Theorem fact_floor : Claim.fact_floor.
Proof.
  intros x n low high.
  now apply floor_between.
Qed.

Theorem css_dichotomies : Claim.css_dichotomies.
Proof.
  intros m j i H.
  rewrite N_value, power_of_two by lia.
  conjuncts; [ reflexivity | apply IZR_le; lia | apply h_sign ].
Qed.

Theorem css_doubling : Claim.css_doubling.
Proof.
  intros y m j H low high.
  rewrite N_count by lia.
  rewrite N_value in high by lia.
  apply lt_IZR in high.
  destruct (h_newest m j), (errors_doubled m y j); auto.
  conjuncts; auto using h_repeats.
Qed.

Theorem css_weights : Claim.css_weights.
Proof.
  unfold Claim.css_weights.
  routine.
  now apply weights.
Qed.

Theorem css_equal_margins : Claim.css_equal_margins.
Proof.
  unfold Claim.css_equal_margins.
  routine.
  now apply votes.
Qed.

Theorem css_shells : Claim.css_shells.
Proof.
  intros y m k H signs.
  now apply shells.
Qed.

(* Rewrites a sum over the dichotomies as p times the sum of f, and leaves the equation between their terms. *)
Ltac as_multiple p f m :=
  match goal with |- context [ sum_of ?g 0 (Int_part (N_ m) - 1) ] =>
    replace (sum_of g 0 (Int_part (N_ m) - 1)) with (p * total m f) by
      (symmetry; apply total_scale; intros; unfold vote, weighted, wrong;
       rewrite ?power_mult by apply errors_whole; by_field)
  end.

Theorem css_prior : Claim.css_prior.
Proof.
  intros y m i k a low high signs Ha.
  routine; try nonzero.
  - as_multiple (/ powerRZ (1 + a) m) (weighted m y a) m.
    rewrite weights by routine.
    by_field.
  - rewrite <- (shells m y) by routine.
    apply total_scale.
    intros j.
    fold (shell m y k j) (wrong m y j).
    rewrite shell_value.
    destruct (Z.eqb_spec (wrong m y j) k) as [ -> | ]; ring.
  - etransitivity; [ apply (total_scale (/ powerRZ (1 + a) m) (weighted m y a)) | rewrite weights by routine;
      by_field ].
    intros j.
    unfold weighted, wrong.
    destruct (h_sign j i) as [ -> | -> ]; by_field.
Qed.

Ltac evidence p z m y := as_multiple p (weighted m y z) m; rewrite (weights m y z) by routine.
Ltac tally p z m y i := as_multiple p (vote m y i z) m; rewrite (votes m y i z) by routine.
Ltac peel x m :=
  replace (powerRZ x m) with (powerRZ x (m - 1) * x) by (rewrite <- power_next by lia; f_equal; lia).
Ltac squares a C m y :=
  evidence ((/ (/ powerRZ (1 + a) m * powerRZ (1 + a * C) m)) ^ 2 / powerRZ (1 + a) m) (a * (C * C)) m y;
  replace (C ^ 2) with (C * C) by ring.

Theorem css_thm3_2 : Claim.css_thm3_2.
Proof.
  intros y m i C low high signs HC.
  rewrite !powerRZ_neg'.
  evidence (/ powerRZ 2 m) C m y.
  tally (/ powerRZ 2 m) C m y i.
  routine; try nonzero; [ | peel (1 + C) m ]; by_field.
Qed.

Theorem css_alpha_margin : Claim.css_alpha_margin.
Proof.
  intros y m i a C low high signs Ha HC.
  evidence (/ powerRZ (1 + a) m) (a * C) m y.
  tally (/ powerRZ (1 + a) m) (a * C) m y i.
  routine; try nonzero.
  peel (1 + a * C) m.
  by_field.
Qed.

Theorem css_norm : Claim.css_norm.
Proof.
  intros y m a C H signs Ha HC.
  evidence (/ powerRZ (1 + a) m) (a * C) m y.
  squares a C m y.
  routine; try nonzero.
  rewrite power_double, power_mult by lia.
  by_field.
Qed.

Theorem css_g : Claim.css_g.
Proof.
  intros y m i a C low high signs Ha HC small.
  unfold g_.
  evidence (/ powerRZ (1 + a) m) (a * C) m y.
  tally (/ powerRZ (1 + a) m) (a * C) m y i.
  squares a C m y.
  routine; try nonzero; [ apply g_exists; routine; nonnegative | ].
  replace (2 * m - 2)%Z with (2 * (m - 1))%Z by lia.
  rewrite power_double, power_mult by lia.
  by_field.
Qed.

Lemma miss_within_errors y m j i : (1 <= i <= m)%Z -> miss_ (IZR (h_ j i)) (y i) <= errors_ m y j.
Proof.
  intros [ low high ].
  unfold errors_.
  induct m high.
  - replace i with (i - 1 + 1)%Z by lia.
    rewrite sum_last by lia.
    fold (errors_ (i - 1) y j).
    destruct (errors_whole (i - 1) y j) as [ -> ?%IZR_le ].
    lra.
  - rewrite sum_last by lia.
    pose proof (miss_cases (IZR (h_ j (m + 1))) (y (m + 1)%Z)).
    lra.
Qed.

Theorem css_errors : Claim.css_errors.
Proof.
  intros y m j i low high.
  split; [ now apply miss_within_errors | ].
  assert (0 <= m)%Z as H by lia.
  clear low high.
  unfold errors_.
  induct m H; [ apply Rle_refl | ].
  rewrite sum_last, plus_IZR by lia.
  pose proof (miss_cases (IZR (h_ j (m + 1))) (y (m + 1)%Z)).
  lra.
Qed.

(* Just one dichotomy makes no error. Without it, a sum loses that dichotomy's term. *)
Lemma pruned_sum m y p f g : (0 <= m)%Z -> signs_ m y ->
  (forall j, g j = p * f j * (1 - shell m y 0 j)) -> (forall j, wrong m y j = 0%Z -> f j = 1) ->
  total m g = p * (total m f - 1).
Proof.
  intros H signs terms consistent.
  unfold total at 1.
  rewrite (sum_linear p (- p) f (shell m y 0)).
  - fold (total m f) (total m (shell m y 0)).
    rewrite shells by assumption.
    change (binomial m 0) with 1%Z.
    ring.
  - intros j _.
    rewrite terms, shell_value.
    destruct (Z.eqb_spec (wrong m y j) 0); [ rewrite consistent by assumption | ]; ring.
Qed.

Theorem css_missing_hypothesis : Claim.css_missing_hypothesis.
Proof.
  intros y m i C low high signs HC.
  rewrite !powerRZ_neg'.
  evidence (/ powerRZ 2 m) C m y.
  set (mass := sum_of (fun j => _ * ((1 - _) * _)) _ _).
  set (score := sum_of _ _ _).
  assert (mass = / powerRZ 2 m * (powerRZ (1 + C) m - 1)) as ->.
  { rewrite <- (weights m y) by routine.
    apply (pruned_sum m y); routine; unfold weighted.
    - unfold shell, wrong.
      ring.
    - now replace (wrong m y j) with 0%Z. }
  assert (score = / powerRZ 2 m * ((1 - C) * powerRZ (1 + C) (m - 1) - 1)) as ->.
  { rewrite <- (votes m y i) by routine.
    apply (pruned_sum m y); [ lia | assumption | | ]; unfold vote, weighted.
    - intros.
      unfold shell, wrong.
      ring.
    - intros j consistent.
      pose proof (miss_within_errors y m j i (conj low high)) as none.
      rewrite (proj1 (errors_whole m y j)), consistent in none.
      rewrite consistent.
      destruct (miss_cases (IZR (h_ j i)) (y i)) as [ [ -> _ ] | ]; [ | lra ].
      destruct (signs i low high) as [ -> | -> ]; simpl; ring. }
  assert (1 <= powerRZ (1 + C) (m - 1)) by (rewrite <- (powerRZ_R1 (m - 1)) at 1; apply power_monotone; routine).
  peel (1 + C) m.
  set (p := powerRZ (1 + C) (m - 1)) in *.
  assert (0 < powerRZ 2 m) by positive.
  assert (0 <= (p - 1) * (1 + C)) by nonnegative.
  assert (0 < p * (1 + C) - 1) by lra.
  replace (1 - 1 / (p * (1 + C))) with ((p * (1 + C) - 1) / (p * (1 + C))) by by_field.
  routine; try nonzero; try by_field.
  apply Rabs_le.
  split.
  - apply le_by_gap with (2 * (p - 1) / (p * (1 + C) * (p * (1 + C) - 1))); [ by_field | nonnegative ].
  - apply le_by_gap with (2 * C / ((1 + C) * (p * (1 + C) - 1))); [ by_field | nonnegative ].
Qed.

Theorem css_bayes_optimal : Claim.css_bayes_optimal.
Proof.
  intros p q ? ? ? ?.
  split; nra.
Qed.
