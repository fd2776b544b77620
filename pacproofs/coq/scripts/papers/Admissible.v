(* Lemma 5: a set that is symmetric about a classifier votes with it. *)
From PacProofs Require Export SphereFacts.

(* `errs` is either "below 0" or "at most 0". *)
Lemma symmetric_vote (errs : R -> Prop) n w x y H : (1 <= n)%Z -> squared n w = 1 -> symmetric_ n w H ->
  borel (fun u => errs (y * dot_ n u x)) -> (forall a b c, 0 < c -> a + b = c * (y * dot_ n w x) -> errs a \/ errs b) ->
  E (sphere n) (fun v => H (point n v))
  <= 2 * E (sphere n) (fun v => H (point n v) * indicator (errs (y * dot_ n (point n v) x))).
Proof.
  intros Hn unit (range & symmetric & measured) event either.
  set (wrong u := H u * indicator (errs (y * dot_ n u x))).
  assert (forall u, 0 <= wrong u <= 1) as wrong_range by (unfold wrong; in_range).
  assert (measurable borel (fun v => wrong (point n v))) as wrong_measurable.
  { apply (measurable_mult borel _ _ measured), (measurable_indicator borel).
    apply (event_composed borel _ (fun v => point n v) borel event).
    regular. }
  destruct (fact_reflection_invariance wrong w n Hn unit wrong_range wrong_measurable) as [ mirrored same ].
  enough (0 <= 1 * E (sphere n) (fun v => wrong (point n v)) + 1 * E (sphere n)
    (fun v => wrong (mirror_ n w (point n v))) + -1 * E (sphere n) (fun v => H (point n v)) + 0) as means
    by (rewrite same in means; unfold wrong in means; lra).
  apply (averaging (sphere n)); [ split; auto .. | ].
  intros v.
  unfold wrong.
  specialize (range (point n v)).
  destruct (symmetric v) as [ -> [ -> | near ] ]; [ lra | ].
  destruct (either (y * dot_ n (point n v) x) (y * dot_ n (mirror_ n w (point n v)) x) (2 * dot_ n w (point n v))).
  - lra.
  - rewrite dot_mirror, (dot_comm n _ w).
    ring.
  - indicators; tauto || lra.
  - indicators; tauto || lra.
Qed.

Lemma ball_is_symmetric n w gamma : (1 <= n)%Z -> squared n w = 1 -> gamma ^ 2 < 2 ->
  symmetric_ n w (fun u => indicator (distance2_ n w u <= gamma ^ 2)).
Proof.
  intros Hn unit small.
  red.
  conjuncts; [ intros; apply indicator_range | | regular ].
  intros v.
  rewrite !distance_expanded, mirror_isometry, point_unit, (dot_comm n w (mirror_ _ _ _)), dot_mirror, unit,
    (dot_comm n _ w) by assumption.
  indicators; lra.
Qed.

Theorem hg_lemma5 : Claim.hg_lemma5.
Proof.
  intros w x n y Hn unit.
  apply and_comm.
  match goal with |- ?general /\ _ => assert general as votes end.
  { intros H symmetric.
    split; intros errs.
    - apply (symmetric_vote (fun t => t < 0) n w); try regular.
      intros.
      nra.
    - apply (symmetric_vote (fun t => t <= 0) n w); try regular.
      intros.
      nra. }
  split; [ assumption | ].
  intros gamma small.
  exact (votes _ (ball_is_symmetric n w gamma Hn unit small)).
Qed.
