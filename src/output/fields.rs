//! The list of fields.

use crate::schema::Field;
use crate::text::{grouped, hanging};

pub(crate) fn field_list() -> String {
    let line = |field: Field| {
        let limit = field
            .default_limit()
            .map(|limit| format!(", up to --max-{field} (default {})", grouped(limit.into())));
        let description = format!("{}{}", field.description(), limit.unwrap_or_default());
        hanging(&format!("  {field:<13}{:<12}", field.kind().name()), &description)
    };
    let (standard, further): (Vec<_>, Vec<_>) =
        Field::all().chain([Field::kept("NAME")]).partition(Field::is_standard);
    let [standard, further] =
        [standard, further].map(|fields| String::from_iter(fields.into_iter().map(line)));
    format!(
        "In every record\n{standard}\nOn request, as in classify --with solution,canon\n{further}\n\
         Select by them with filter or generate, as in --where 'clues<=24',\nand sort with filter, as in --sort open:desc.\n"
    )
}
