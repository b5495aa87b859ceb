/* Calls every function, as C99 or C++. The exit code is the line of the first wrong answer. */

#include "sudoku_check.h"

#define EXPECT(condition) if (!(condition)) return __LINE__

static const char PUZZLE[] =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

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
    uint8_t packed[41];
    EXPECT(sudoku_pack(cells, packed) == SUDOKU_OK);
    const int results[] = {
        sudoku_check_text(NULL), sudoku_check_digits(NULL),
        sudoku_first_conflict(NULL, &conflict), sudoku_first_conflict(cells, NULL),
        sudoku_check_text_batch(NULL, 81, 1, cells), sudoku_check_digits_batch(cells, 81, 1, NULL),
        sudoku_pack(NULL, packed), sudoku_pack(cells, NULL),
        sudoku_unpack(NULL, cells), sudoku_unpack(packed, NULL),
        sudoku_masks_init(NULL, cells), sudoku_masks_init(&masks, NULL),
        sudoku_masks_place(NULL, 0, 0, 1), sudoku_masks_remove(NULL, 0, 0, 1),
        sudoku_masks_candidates(NULL, 0, 0),
    };
    for (size_t at = 0; at < sizeof results / sizeof *results; at++) {
        EXPECT(results[at] == SUDOKU_ERROR_NULL);
    }
    return 0;
}

int main(void) {
    uint8_t cells[81];
    for (int at = 0; at < 81; at++) cells[at] = (uint8_t)(PUZZLE[at] == '.' ? 0 : PUZZLE[at] - '0');
    int line = check_boards(cells);
    if (!line) line = play_moves(cells);
    if (!line) line = store(cells);
    if (!line) line = check_batches(cells);
    return line ? line : refuse_null(cells);
}
