//! Lines that may look like cells, and are only dates or headings.

/// Whether the text is a date such as `4.3.2019:` or `19-03-04 10:22`.
pub(super) fn is_date(text: &str) -> bool {
    let parts: Vec<_> =
        text.trim_end_matches([':', '.', 'Z']).split(['-', '.', ':', '/', ' ', 'T']).collect();
    let has_year = parts.iter().take(3).any(|part| matches!(part.parse(), Ok(1900..2100)));
    let is_part = |part: &&str| {
        (matches!(part.len(), 2 | 4) || (has_year && matches!(part.len(), 1 | 3)))
            && part.parse::<u16>().is_ok()
    };
    (3..=7).contains(&parts.len()) && parts.iter().all(is_part)
}

/// Whether the text is the header `0,1,…,80`, which programs write for a table whose columns have no names.
pub(super) fn is_column_numbers(text: &str) -> bool {
    let numbers =
        text.split([',', ';', '\t']).map_while(|field| field.trim_matches([' ', '"']).parse::<u16>().ok());
    let numbers = Vec::from_iter(numbers);
    numbers.len() >= 81 && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
}
