/* Calls every function, as C99 or C++. The exit code is the line of the first wrong answer. */

#include "sudoku_check.h"

#define EXPECT(condition) if (!(condition)) return __LINE__

static const char PUZZLE[] =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
static const char SOLUTION[] =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

static int check_boards(uint8_t *cells) {
    sudoku_conflict conflict;
    EXPECT(sudoku_check_text(PUZZLE) == SUDOKU_PARTIAL);
    EXPECT(sudoku_first_conflict(cells, &conflict) == SUDOKU_PARTIAL);
    cells[0] = 8;
    EXPECT(sudoku_check_digits(cells) == SUDOKU_CONFLICT);
    EXPECT(sudoku_first_conflict(cells, &conflict) == SUDOKU_CONFLICT);
    EXPECT(conflict.digit == 8 && conflict.unit == SUDOKU_UNIT_COLUMN && conflict.index == 0);
    EXPECT(conflict.cells[0] == 0 && conflict.cells[1] == 27);
    cells[0] = 17;
    EXPECT(sudoku_first_conflict(cells, &conflict) == SUDOKU_MALFORMED);
    cells[0] = 5;
    return 0;
}

static int explain_boards(uint8_t *cells) {
    uint8_t solution[81], flags[81];
    EXPECT(sudoku_text_to_digits(SOLUTION, solution) == SUDOKU_OK);
    EXPECT(sudoku_text_to_digits("1.3", solution) == SUDOKU_ERROR_MALFORMED && solution[0] == 5);
    EXPECT(sudoku_solves(solution, cells) == 1 && sudoku_solves(cells, cells) == 0);
    EXPECT(sudoku_conflicting_cells(cells, flags) == 0);
    cells[0] = 8;
    EXPECT(sudoku_solves(solution, cells) == 0);
    EXPECT(sudoku_conflicting_cells(cells, flags) == 3);
    for (int at = 0; at < 81; at++) EXPECT(flags[at] == (at == 0 || at == 20 || at == 27));
    cells[0] = 17;
    EXPECT(sudoku_solves(solution, cells) == 0);
    EXPECT(sudoku_conflicting_cells(cells, flags) == SUDOKU_ERROR_MALFORMED);
    cells[0] = 5;
    return 0;
}

static int count_solutions(uint8_t *cells) {
    const uint8_t empty[81] = {0};
    EXPECT(sudoku_solutions(cells) == 1 && sudoku_solutions(empty) == 2);
    cells[2] = 1; /* No digit repeats, but the only solution has a 4 here. */
    EXPECT(sudoku_check_digits(cells) == SUDOKU_PARTIAL && sudoku_solutions(cells) == 0);
    cells[2] = 17;
    EXPECT(sudoku_solutions(cells) == SUDOKU_ERROR_MALFORMED);
    cells[2] = 0;
    return 0;
}

static int play_game(const uint8_t *cells) {
    sudoku_game game;
    uint8_t save[SUDOKU_SAVE_SIZE];
    uint32_t serial;
    EXPECT(sudoku_game_init(&game, cells) == SUDOKU_OK);
    EXPECT(sudoku_game_candidates(&game, 0, 2) == 0xB);
    EXPECT(sudoku_game_enter(&game, 0, 0, 0) == SUDOKU_ERROR_REFUSED);
    EXPECT(sudoku_game_enter(&game, 0, 2, 256) == SUDOKU_ERROR_RANGE);
    EXPECT(sudoku_game_enter(&game, 0, 2, 5) == SUDOKU_OK);
    EXPECT(sudoku_game_save(&game, 7, save) == SUDOKU_OK);

    EXPECT(sudoku_game_enter(&game, 0, 2, 0) == SUDOKU_OK && sudoku_game_cell(&game, 0, 2) == 0);
    EXPECT(sudoku_game_undo(&game) == 2 && sudoku_game_verdict(&game) == SUDOKU_CONFLICT);
    EXPECT(sudoku_game_undo(&game) == 2 && sudoku_game_verdict(&game) == SUDOKU_PARTIAL);
    EXPECT(sudoku_game_undo(&game) == SUDOKU_ERROR_REFUSED);

    EXPECT(sudoku_save_serial(save, &serial) == SUDOKU_OK && serial == 7);
    EXPECT(sudoku_game_load(&game, save) == SUDOKU_OK);
    save[20] ^= 1;
    EXPECT(sudoku_save_serial(save, &serial) == SUDOKU_ERROR_MALFORMED);
    EXPECT(sudoku_game_load(&game, save) == SUDOKU_ERROR_MALFORMED);
    EXPECT(sudoku_game_cell(&game, 0, 0) == (5 | SUDOKU_CELL_CLUE | SUDOKU_CELL_CLASH));
    EXPECT(sudoku_game_cell(&game, 0, 2) == (5 | SUDOKU_CELL_CLASH));
    EXPECT((sudoku_game_cell(&game, 0, 1) & SUDOKU_CELL_DIGIT) == 3);

    for (int row = 0; row < 9; row++) {
        for (int column = 0; column < 9; column++) {
            sudoku_game_enter(&game, row, column, SOLUTION[row * 9 + column] - '0');
        }
    }
    EXPECT(sudoku_game_verdict(&game) == SUDOKU_SOLVED);
    return 0;
}

static int play_moves(const uint8_t *cells) {
    sudoku_masks masks;
    EXPECT(sudoku_masks_init(&masks, cells) == SUDOKU_OK);
    EXPECT(sudoku_masks_candidates(&masks, 0, 2) == 0xB); /* 1, 2 and 4 */
    EXPECT(sudoku_masks_place(&masks, 0, 2, 5) == SUDOKU_ERROR_REFUSED);
    EXPECT(sudoku_masks_place(&masks, 0, 2, 4) == SUDOKU_OK);
    EXPECT(sudoku_masks_remove(&masks, 0, 2, 4) == SUDOKU_OK);
    EXPECT(sudoku_masks_remove(&masks, 0, 2, 4) == SUDOKU_ERROR_REFUSED);
    EXPECT(sudoku_masks_place(&masks, 9, 2, 4) == SUDOKU_ERROR_RANGE);
    EXPECT(sudoku_masks_place(&masks, 0, 2, 260) == SUDOKU_ERROR_RANGE);
    EXPECT(sudoku_masks_candidates(&masks, 256, -1) == SUDOKU_ERROR_RANGE);
    return 0;
}

static int store(const uint8_t *cells) {
    uint8_t packed[41], unpacked[81];
    EXPECT(sudoku_pack(cells, packed) == SUDOKU_OK && packed[0] == 0x53 && packed[40] == 0x91);
    EXPECT(sudoku_unpack(packed, unpacked) == SUDOKU_OK);
    for (int cell = 0; cell < 81; cell++) EXPECT(unpacked[cell] == cells[cell]);
    packed[40] = 0xFF;
    EXPECT(sudoku_unpack(packed, unpacked) == SUDOKU_ERROR_MALFORMED);
    return 0;
}

static int check_batches(const uint8_t *cells) {
    char lines[40 * 82];
    uint8_t verdicts[40];
    for (int at = 0; at < 40 * 82; at++) lines[at] = PUZZLE[at % 82];
    lines[39 * 82] = '8';
    EXPECT(sudoku_check_text_batch(lines, 82, 40, verdicts) == SUDOKU_OK);
    EXPECT(verdicts[38] == SUDOKU_PARTIAL && verdicts[39] == SUDOKU_CONFLICT);
    EXPECT(sudoku_check_digits_batch(cells, 81, 1, verdicts + 39) == SUDOKU_OK);
    EXPECT(verdicts[39] == SUDOKU_PARTIAL);
    EXPECT(sudoku_check_digits_batch(cells, 80, 1, verdicts) == SUDOKU_ERROR_RANGE);
    EXPECT(sudoku_check_digits_batch(cells, 81, SIZE_MAX, verdicts) == SUDOKU_ERROR_RANGE);
    return 0;
}

static int refuse_null(uint8_t *cells) {
    sudoku_masks masks;
    sudoku_conflict conflict;
    sudoku_game game;
    uint8_t packed[41], save[SUDOKU_SAVE_SIZE];
    uint32_t serial;
    EXPECT(sudoku_pack(cells, packed) == SUDOKU_OK && sudoku_game_init(&game, cells) == SUDOKU_OK);
    EXPECT(sudoku_game_save(&game, 0, save) == SUDOKU_OK);
    const int results[] = {
        sudoku_check_text(NULL), sudoku_check_digits(NULL),
        sudoku_first_conflict(NULL, &conflict), sudoku_first_conflict(cells, NULL),
        sudoku_check_text_batch(NULL, 81, 1, cells), sudoku_check_digits_batch(cells, 81, 1, NULL),
        sudoku_pack(NULL, packed), sudoku_pack(cells, NULL),
        sudoku_unpack(NULL, cells), sudoku_unpack(packed, NULL),
        sudoku_masks_init(NULL, cells), sudoku_masks_init(&masks, NULL),
        sudoku_masks_place(NULL, 0, 0, 1), sudoku_masks_remove(NULL, 0, 0, 1),
        sudoku_masks_candidates(NULL, 0, 0),
        sudoku_text_to_digits(NULL, cells), sudoku_text_to_digits(PUZZLE, NULL),
        sudoku_conflicting_cells(NULL, cells), sudoku_conflicting_cells(cells, NULL),
        sudoku_solves(NULL, cells), sudoku_solves(cells, NULL), sudoku_solutions(NULL),
        sudoku_game_init(NULL, cells), sudoku_game_init(&game, NULL),
        sudoku_game_enter(NULL, 0, 2, 1), sudoku_game_undo(NULL), sudoku_game_cell(NULL, 0, 0),
        sudoku_game_candidates(NULL, 0, 0), sudoku_game_verdict(NULL),
        sudoku_game_save(NULL, 0, save), sudoku_game_save(&game, 0, NULL),
        sudoku_game_load(NULL, save), sudoku_game_load(&game, NULL),
        sudoku_save_serial(NULL, &serial), sudoku_save_serial(save, NULL),
    };
    for (size_t at = 0; at < sizeof results / sizeof *results; at++) {
        EXPECT(results[at] == SUDOKU_ERROR_NULL);
    }
    return 0;
}

int main(void) {
    uint8_t cells[81];
    EXPECT(sudoku_text_to_digits(PUZZLE, cells) == SUDOKU_OK);
    int line = check_boards(cells);
    if (!line) line = explain_boards(cells);
    if (!line) line = count_solutions(cells);
    if (!line) line = play_game(cells);
    if (!line) line = play_moves(cells);
    if (!line) line = store(cells);
    if (!line) line = check_batches(cells);
    return line ? line : refuse_null(cells);
}
