(* Lemmas 11 and 12. *)
From PacProofs Require Import Basics Statements.
From PacProofs Require Export Counting.

Definition c (i : Z) : R := IZR (binomial (2 * i) i).

Lemma c_factorials i : (0 <= i)%Z -> c i = IZR (factorial (2 * i)) / IZR (factorial i) ^ 2.
Proof.
  intros.
  rewrite <- (binomial_factorials (2 * i) i) by lia.
  replace (2 * i - i)%Z with i by lia.
  pose proof (factorial_positive i).
  rewrite !mult_IZR.
  unfold c.
  by_field.
Qed.

Lemma c_positive i : (0 <= i)%Z -> 0 < c i.
Proof.
  intros.
  rewrite c_factorials by lia.
  pose proof (factorial_positive i).
  pose proof (factorial_positive (2 * i)).
  positive.
Qed.

Lemma c_next i : (0 <= i)%Z -> c (i + 1) = c i * (4 - 2 / (IZR i + 1)).
Proof.
  intros H.
  rewrite !c_factorials by lia.
  replace (2 * (i + 1))%Z with (2 * i + 1 + 1)%Z by lia.
  rewrite !factorial_next by lia.
  push_IZR.
  apply IZR_le in H.
  pose proof (factorial_positive i).
  by_field.
Qed.

Lemma c_zero : c 0 = 1.
Proof. reflexivity. Qed.

Lemma growth_between i : (0 <= i)%Z -> 0 < 2 / (IZR i + 1) <= 2.
Proof.
  intros H%IZR_le.
  split; [ positive | apply Rle_div_l; lra ].
Qed.

Theorem hg_lemma11 : Claim.hg_lemma11.
Proof.
  intros i H.
  split; [ apply IZR_le in H; lra | now apply c_next ].
Qed.

Theorem hg_lemma12 : Claim.hg_lemma12.
Proof.
  intros i j Hi Hj.
  apply le_IZR.
  rewrite !mult_IZR.
  change (c (j + 1) * c i <= 2 * c (i + j)).
  induct i Hi.
  - change (c 1) with 2.
    rewrite Z.add_comm.
    lra.
  - replace (i + 1 + j)%Z with (i + j + 1)%Z by lia.
    rewrite (c_next i), (c_next (i + j)) by lia.
    pose proof (growth_between i ltac:(lia)).
    pose proof (c_positive (i + j) ltac:(lia)).
    assert (2 / (IZR (i + j) + 1) <= 2 / (IZR i + 1)); [ | nra ].
    apply IZR_le in Hi, Hj.
    push_IZR.
    apply Rmult_le_compat_l, Rinv_le_contravar; lra.
Qed.

Theorem hg_central_growth : Claim.hg_central_growth.
Proof.
  intros i H.
  change (c i <= powerRZ 4 i).
  induct i H; [ apply Rle_refl | ].
  rewrite c_next, power_next by lia.
  pose proof (growth_between i H).
  pose proof (c_positive i H).
  nra.
Qed.
