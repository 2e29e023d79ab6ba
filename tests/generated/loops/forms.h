/* The tests that every shape of query passes. Define Q as the query and include this; C and C++ both do. */
#define CALL(suffix) PASTE(Q, suffix)
#define FORM(name) WITH_SCENE(PASTE(Q, _##name))

FORM(visits_each_row_once) {
    int sum = 0;
    CALL(_each)(world, row) {
        assert_ptr_equal(row.number, Number_get(world, row.self));
        assert_ptr_equal(row.extra, Extra_get(world, row.self));
        assert_int_equal(row.setting->n, 9);
        sum += row.number->n;
    }
    assert_int_equal(sum, SUM);
    assert_int_equal(CALL(_count)(world), THINGS);
}

/* The last row of a batch is the hard one, and any row may be it. */
FORM(break_ends_the_whole_loop_at_any_row) {
    for (int last = 1; last <= THINGS; last++) {
        int seen = 0;
        CALL(_each)(world, row) {
            if (++seen == last) break;
        }
        assert_int_equal(seen, last);
    }
}

FORM(continue_skips_one_row) {
    int odd = 0;
    CALL(_each)(world, row) {
        if (row.number->n % 2 == 0) continue;
        odd++;
    }
    assert_int_equal(odd, THINGS / 2);
}

FORM(leave_ends_the_loop_at_once_and_applies_the_changes) {
    int seen = 0;
    CALL(_each)(world, row) {
        eg_entity self = row.self;
        eg_destroy(world, self);
        seen++;
        eg_leave(row);
        assert_false(eg_alive(world, self));
    }
    assert_int_equal(seen, 1);
}

static eg_entity CALL(_destroy_first)(eg_world *world) {
    CALL(_each)(world, row) {
        eg_entity self = row.self;
        eg_destroy(world, self);
        if (!eg_alive(world, self)) continue;
        LEAVE_IF_NEEDED(row);
        return self;
    }
    return EG_NONE;
}

FORM(return_applies_the_changes) {
    eg_entity first = CALL(_destroy_first)(world);
    assert_int_not_equal(first, EG_NONE);
    assert_false(eg_alive(world, first));
}

FORM(goto_leaves_nested_loops) {
    CALL(_each)(world, outer) CALL(_each)(world, inner) {
        if (outer.self == inner.self) continue;
        eg_destroy(world, inner.self);
        LEAVE_IF_NEEDED(inner);
        LEAVE_IF_NEEDED(outer);
        goto done;
    }
done:
    assert_int_equal(CALL(_count)(world), THINGS - 1);
}

FORM(break_leaves_only_the_inner_loop) {
    int seen = 0;
    CALL(_each)(world, outer) CALL(_each)(world, inner) {
        seen++;
        break;
    }
    assert_int_equal(seen, THINGS);
}

FORM(else_belongs_to_the_if_before_the_loop) {
    int rows = 0, others = 0;
    for (int turn = 0; turn < 2; turn++) {
        if (turn)
            CALL(_each)(world, row) rows++;
        else
            others++;
    }
    assert_int_equal(rows, THINGS);
    assert_int_equal(others, 1);
}

FORM(a_pin_selects_and_none_matches_nothing) {
    int sum = 0;
    CALL(_where)(world, row, .self = scene->things[4]) sum += row.number->n;
    assert_int_equal(sum, 5);
    assert_int_equal(CALL(_count_where)(world, .self = EG_NONE), 0);
    assert_int_equal(CALL(_count_where)(world, .self = EG_ANY), THINGS);
}

FORM(get_finds_the_row_of_one_entity) {
    Q row;
    assert_true(CALL(_get)(world, scene->things[70], &row) && row.number->n == 71);
    assert_false(CALL(_get)(world, scene->hub, &row));
    assert_false(CALL(_get)(world, EG_ANY, &row));
}

FORM(shares_cover_each_row_once) {
    int sum = 0;
    for (eg_share share = {0, 3}; share.index < share.count; share.index++)
        CALL(_share)(world, row, share) sum += row.number->n;
    assert_int_equal(sum, SUM);
}

FORM(next_and_collect_give_the_rows_of_each) {
    size_t count = 0, i = 0;
    const Q *rows = CALL(_collect)(world, &count);
    assert_int_equal(count, THINGS);

    CALL(_iter) it = CALL(_begin)(world);
    Q next = rows[0];
    CALL(_each)(world, row) {
        assert_true(CALL(_next)(&it, &next));
        assert_ptr_equal(next.number, row.number);
        assert_ptr_equal(rows[i++].number, row.number);
    }
    assert_false(CALL(_next)(&it, &next));
    assert_false(CALL(_next)(&it, &next));
    CALL(_end)(&it);
}

FORM(an_iterator_that_has_ended_is_harmless) {
    CALL(_iter) it = CALL(_begin)(world);
    Q row;
    assert_true(CALL(_next)(&it, &row) && eg_destroy(world, row.self) == EG_OK);
    assert_int_equal(eg_count(world), THINGS + 1);
    CALL(_end)(&it);
    assert_int_equal(eg_count(world), THINGS);
    CALL(_end)(&it);
    assert_false(CALL(_next)(&it, &row));
}

#undef FORM
#undef CALL
#undef Q
