(* The kernel's axioms on limits and series. *)
From PacProofs Require Import Basics Counting Limits Statements.

Theorem axiom_limit_meaning : Claim.axiom_limit_meaning.
Proof.
  intros u D a.
  rewrite limit_is.
  split.
  - intros [ [ k defined ] H ] c positive.
    destruct (H c positive) as [ m near ].
    exists (Z.max k m).
    intros i Hi.
    assert (D i) by (apply defined; lia).
    assert (Rabs (u i - a) < c) as close%Rabs_def2 by (apply near; lia).
    repeat split; auto; lra.
  - intros H.
    split.
    + destruct (H 1 Rlt_0_1) as [ m near ].
      exists m.
      apply near.
    + intros c positive.
      destruct (H c positive) as [ m near ].
      exists m.
      intros i Hi.
      apply Rabs_def1; destruct (near i Hi); lra.
Qed.

Theorem axiom_limit_constant : Claim.axiom_limit_constant.
Proof.
  intros c.
  enough (True /\ tends_to (fun _ => c) c) as H%limit_is by tauto.
  split; [ exact I | ].
  apply (tends_to_from _ 0), is_lim_seq_const.
Qed.

Theorem axiom_limit_geometric : Claim.axiom_limit_geometric.
Proof.
  intros x low high.
  apply limit_is.
  split; [ exists 0%Z; auto | ].
  apply (tends_to_from _ 0), is_lim_seq_ext with (fun n => x ^ n); [ apply pow_powerRZ | ].
  apply is_lim_seq_geom, Rabs_def1; lra.
Qed.

Theorem axiom_limit_reciprocal : Claim.axiom_limit_reciprocal.
Proof.
  apply limit_is.
  split; [ exists 1%Z; intros; apply not_0_IZR; lia | ].
  apply (tends_to_from _ 0), is_lim_seq_ext with (fun n => / INR n).
  - intros n.
    unfold terms_from.
    rewrite INR_IZR_INZ.
    simpl.
    lra.
  - now apply (is_lim_seq_inv _ _ is_lim_seq_INR).
Qed.

Theorem axiom_limit_add : Claim.axiom_limit_add.
Proof.
  intros u D v D' a b [ Du Hu ]%limit_is [ Dv Hv ]%limit_is.
  apply limit_is.
  split; [ now apply both_from_some_index | ].
  apply (tends_to_from _ 0), is_lim_seq_plus'; now apply (tends_to_from (fun i => _ i) 0).
Qed.

Theorem axiom_limit_mul : Claim.axiom_limit_mul.
Proof.
  intros u D v D' a b [ Du Hu ]%limit_is [ Dv Hv ]%limit_is.
  apply limit_is.
  split; [ now apply both_from_some_index | ].
  apply (tends_to_from _ 0), is_lim_seq_mult'; now apply (tends_to_from (fun i => _ i) 0).
Qed.

Theorem axiom_limit_continuous : Claim.axiom_limit_continuous.
Proof.
  intros f D u D' m a continuity [ _ Hu ]%limit_is Da defined.
  enough (from_some_index (fun i => D' i /\ D (u i)) /\ tends_to (fun i => f (u i)) (f a)) as H%limit_is by tauto.
  split; [ now exists m | ].
  intros epsilon small.
  destruct (continuity a Da epsilon small) as (delta & Hdelta & close), (Hu delta Hdelta) as [ k near ].
  exists (Z.max m k).
  intros i Hi.
  apply close; [ apply defined | apply near ]; lia.
Qed.

Theorem axiom_limit_monotone : Claim.axiom_limit_monotone.
Proof.
  intros u D v D' m a b [ _ Hu ]%limit_is [ _ Hv ]%limit_is below.
  apply (tends_to_from _ m) in Hu, Hv.
  refine (is_lim_seq_le _ _ a b _ Hu Hv).
  intros n.
  apply below.
  lia.
Qed.

Theorem axiom_squeeze : Claim.axiom_squeeze.
Proof.
  intros u Du v Dv w Dw m a [ _ Hu ]%limit_is [ _ Hw ]%limit_is between.
  apply limit_is.
  split; [ exists m; apply between | ].
  apply (tends_to_from _ m) in Hu, Hw.
  apply (tends_to_from _ m).
  refine (is_lim_seq_le_le _ _ _ a _ Hu Hw).
  split; apply between; lia.
Qed.

Theorem axiom_series : Claim.axiom_series.
Proof.
  intros u D m s.
  rewrite limit_is, series_is, series_as_limit.
  split; intros [ defined H ]; (split; [ | exact H ]).
  - destruct defined as [ k defined ].
    intros i Hi.
    apply (defined (Z.max i k)); lia.
  - exists m.
    intros.
    apply defined.
    lia.
Qed.

Theorem axiom_series_shift : Claim.axiom_series_shift.
Proof.
  intros u D m s [ defined H ]%series_is.
  assert (is_series (terms_from (fun i => u (i + 1)%Z) m) (s - u m)) as shifted.
  { apply is_series_ext with (fun n => terms_from u m (S n)); [ intros; unfold terms_from; f_equal; lia | ].
    apply is_series_incr_1.
    evar_last; [ exact H | ].
    unfold terms_from, plus.
    simpl.
    rewrite Z.add_0_r.
    ring. }
  routine; [ apply defined; lia | eexists; exact shifted | apply defined; lia | now apply is_series_unique ].
Qed.

Theorem axiom_series_scale : Claim.axiom_series_scale.
Proof.
  intros u D m s c [ defined H ]%series_is.
  apply series_is.
  split; [ assumption | exact (is_series_scal_l c _ _ H) ].
Qed.

Theorem axiom_series_monotone : Claim.axiom_series_monotone.
Proof.
  intros u D v D' m defined below.
  split; [ assumption | ].
  apply (series_monotone u v m); [ now apply Series_correct .. | apply below ].
Qed.

Theorem axiom_series_terms : Claim.axiom_series_terms.
Proof.
  intros u D m [ defined H ].
  apply limit_is.
  split; [ now exists m | ].
  now apply (tends_to_from _ m), ex_series_lim_0.
Qed.

Theorem axiom_series_comparison : Claim.axiom_series_comparison.
Proof.
  intros u D v D' m n (early & _ & H) between.
  split.
  - intros i Hi.
    destruct (Z_le_dec i n); [ apply early | apply between ]; lia.
  - apply (series_from_later _ m n), (series_dominated _ v); [ | exact H ].
    intros i Hi%between.
    apply Rabs_le.
    tauto.
Qed.

Theorem axiom_ratio_test : Claim.axiom_ratio_test.
Proof.
  intros u D v D' m n c early [ _ Hv ]%limit_is low high step.
  split.
  { intros i Hi.
    destruct (Z_le_dec i n); [ apply early | apply step ]; lia. }
  assert (0 <= Rabs c < 1) by (split; [ apply Rabs_pos | apply Rabs_def1; lra ]).
  set (ratio := (1 + Rabs c) / 2).
  destruct (Hv (ratio - Rabs c)) as [ k close ]; [ unfold ratio; lra | ].
  set (start := Z.max n k).
  apply (series_from_later _ m start).
  apply (ex_series_le (terms_from u start) (fun j => Rabs (u start) * ratio ^ j)).
  - intros j.
    change (Rabs (u (start + Z.of_nat j)%Z) <= Rabs (u start) * ratio ^ j).
    induction j as [ | j IH ].
    + simpl.
      rewrite Z.add_0_r.
      lra.
    + replace (start + Z.of_nat (S j))%Z with (start + Z.of_nat j + 1)%Z by lia.
      set (i := (start + Z.of_nat j)%Z) in *.
      destruct (step i) as [ _ -> ]; [ lia | ].
      specialize (close i ltac:(lia)).
      pose proof (Rabs_triang_inv (v i) c).
      pose proof (Rabs_pos (v i)).
      pose proof (Rabs_pos (u i)).
      rewrite Rabs_mult.
      simpl in *.
      nra.
  - apply (ex_series_scal_l (Rabs (u start)) (fun j => ratio ^ j)), ex_series_geom, Rabs_def1; unfold ratio; lra.
Qed.

Theorem axiom_exp_series : Claim.axiom_exp_series.
Proof.
  intros x.
  apply series_is.
  split.
  - intros i Hi.
    pose proof (factorial_positive i).
    routine.
  - eapply is_series_ext; [ | exact (is_exp_Reals x) ].
    intros n.
    unfold terms_from, factorial.
    simpl Z.add.
    now rewrite <- pow_powerRZ, Nat2Z.id, <- INR_IZR_INZ, <- pow_n_pow.
Qed.
