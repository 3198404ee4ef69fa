# Vietnamese. The shape is explained in en.yaml.

name: Vietnamese
# Its own letters, or common words as they are typed without accents.
signs: '[ăđơưĩũ\u1ea0-\u1ef9]|\b(?:tìm|và|các|xóa|không|tên|thêm)\b|\b(?:doc (?:cac|tep|file va)|sua loi|kiem tra|tim kiem|tom tat|ma nguon|thu muc|cap nhat|phan tich|chay (?:lenh|test|cac)|khong)\b'

types: {command: lệnh, agent: agent, skill: kỹ năng}

report:
  created: "{{ 'Sẽ ghi' if dry_run else 'Đã ghi đè' if replaces else 'Đã tạo' }} {{ type }} `{{ name }}` cho {{ host }}: {{ path }}"
  passed: "Định dạng: không có lỗi ở vòng {{ round }}. Tệp chưa được chạy thử, nên bạn hãy đọc lại và dùng thử."
  failed: "Định dạng: `{{ name }}` vẫn còn lỗi sau vòng {{ round }}, nên chưa ghi {{ path }}. Hãy viết yêu cầu đơn giản hơn, hoặc in tệp bằng --dry-run rồi sửa tay."
  unchecked: "Định dạng: chưa kiểm tra, vì catalog không coi tệp có tên này là một định nghĩa."
  restrict: "Công cụ được cấp, kèm lý do:"
  mode: "Những việc nó cần, kèm lý do. {{ host }} không có danh sách công cụ cho nó, nên nó có thể làm được nhiều hơn:"
  approve: "Công cụ được dùng mà không cần hỏi, kèm lý do:"
  no_tools: "Công cụ: {{ 'không có công cụ nào được duyệt trước' if mode == 'approve' else 'không cần, nhưng ' ~ host ~ ' không có danh sách để giới hạn' if mode == 'mode' else 'không có' }}."
  no_list: "Công cụ: {{ type }} này không có danh sách riêng, mà dùng công cụ của phiên làm việc."
  needs_none: (không cần)
  asked_for: được yêu cầu đích danh
  answered: theo câu trả lời của bạn
  guessed: phỏng đoán, vì không hành động nào nói rõ cần gì
  note: Lưu ý

question:
  text: "\"{{ action }}\" cần gì? Gõ một hoặc nhiều từ: read (đọc), write (ghi), shell (chạy lệnh), web, hoặc none (không cần)"
  again: "Chỉ dùng các từ read, write, shell, web và none."

notes:
  host_found: "Đã viết cho {{ host }} vì ở đây có nhiều định nghĩa của nó nhất. Dùng --host để chọn nền tảng khác."
  host_assumed: "Thư mục này chưa có định nghĩa nào, nên mặc định là {{ host }}. Dùng --host để chọn nền tảng khác."
  type_assumed: "{{ host }} không có mẫu cho lệnh, nên đây là một {{ type }}."
  vague: "Yêu cầu còn mơ hồ, nên phần hướng dẫn chỉ là phỏng đoán. Hãy xem lại tệp, hoặc nêu từng bước bằng --action."
  not_understood: "Chưa rõ \"{{ action }}\" cần gì, nên việc này không được cấp công cụ và {{ type }} có thể không làm được. Hãy nêu công cụ bằng --tool, hoặc chạy lệnh này trong terminal để được hỏi."
  unsure: "Chưa rõ \"{{ word }}\" trong phần mô tả có cần {{ 'shell' if role == 'shell' else 'sửa tệp' }} hay không, nên chưa cấp công cụ cho việc đó. Nếu cần, hãy nêu từng bước bằng --action, hoặc nêu công cụ bằng --tool."
  model_unlisted: "Đã bỏ qua mô hình `{{ model }}` vì {{ host }} không có thiết lập đó cho {{ type }} này."
  not_translated: "Phần bạn viết bằng tiếng Việt không được dịch. Nó nằm trong một mục riêng của lời nhắc, và các bước tiếng Anh dẫn tới mục đó."
  tool_mapped: "`{{ given }}` không phải là công cụ của {{ host }}; đã dùng công cụ hợp lệ gần nhất là `{{ tool }}`."
  tool_unknown: "`{{ given }}` không phải là công cụ của {{ host }} và không có tên nào gần giống, nên đã bị bỏ qua."
  tool_withheld: "Đã bỏ qua `{{ tool }}`: {{ host }} không cấp công cụ đó cho {{ type }} này."
  tool_unlisted: "Đã bỏ qua `{{ given }}` vì {{ type }} này không có danh sách công cụ."
  tool_asks: "`{{ tool }}`, dùng cho \"{{ action }}\", không được duyệt trước, nên {{ host }} sẽ hỏi trước khi dùng. Thêm --tool để duyệt trước."
  braces: "Lệnh shell trong \"{{ command }}\" có dấu ngoặc nhọn không cân, nên được để lại thành một bước cho mô hình. Hãy chuyển nó vào một tệp script rồi dùng đường dẫn của tệp đó."
  shell_as_step: "{{ host }} không chèn được kết quả của \"{{ command }}\", nên lệnh này được để lại thành một bước cho mô hình. Muốn chèn kết quả, hãy chuyển nó vào một tệp script."
  shell_embedded: "\"{{ command }}\" sẽ chạy mỗi lần gọi, trước khi mô hình nhận lời nhắc."
  file_missing: "Thư mục này không có tệp {{ path }}, nên tệp chỉ được nêu tên trong một bước chứ không được chèn vào."
  rewritten: "Trong lời nhắc, `{{ old }}` được viết thành `{{ new }}` để {{ host }} không hiểu sai."
  host_remark: "`{{ what }}` {{ why }}."
  idle_tool: "Tệp ghi `{{ tool }}`, một công cụ không thay đổi được gì, vì {{ host }} có thể không hiểu danh sách rỗng là không có công cụ."
  model_unknown: "Chưa rõ {{ host }} có mô hình `{{ model }}` hay không. Tên được ghi nguyên văn, nên bạn hãy kiểm tra lại."
  shortened: "Mô tả đã được rút xuống {{ limit }} ký tự theo giới hạn của phần đầu tệp. Lời nhắc vẫn giữ đầy đủ."
  also_builtin: "{{ host }} có sẵn một mục cùng tên, và mục của bạn có thể thay thế nó."
  also_taken: "Tên này trùng với {{ holder }}."

taken:
  builtin: "một mục có sẵn của {{ host }}"
  refusal: "Tên `{{ name }}` trùng với {{ holder }}, nên chưa có gì được ghi. Tên `{{ free }}` còn trống; hoặc thêm --force để {{ 'ghi đè tệp đó' if replaces else 'vẫn dùng tên này' }}."

explanation:
  - "Xong rồi! Bạn đã có {{ type }} `{{ name }}`, nằm gọn trong một tệp: {{ path }}."
  - >-
    {% if started == "typed" %}Để chạy, bạn mở một phiên {{ host }} mới trong thư mục này và gõ {{ call }}{{ ", theo sau là nội dung cần xử lý" if input }}.
    {% elif started == "delegated" %}Trong phiên mới, {{ host }} sẽ tự gọi nó khi gặp yêu cầu phù hợp. Muốn gọi trực tiếp, bạn gõ {{ call }}.
    {% elif started == "picked" %}Để chạy, bạn chọn {{ name }} trong danh sách agent của {{ host }}, hoặc gọi tên nó từ dòng lệnh.
    {% elif started == "loaded" %}Trong phiên mới, trợ lý sẽ tự nạp nó khi gặp yêu cầu phù hợp. Muốn gọi trực tiếp, bạn gõ {{ call }}.
    {% else %}Để chạy, bạn bảo trợ lý đọc tệp đó và nhập vai, rồi gõ *help hoặc {{ call }}.{% endif %}
  - "Việc nó làm: {{ description }}"
  - "{% if input %}Bạn cần đưa cho nó: {{ input }}{% endif %}"
  - "Ví dụ: {{ example }}"
  - >-
    {% if kind == "command" %}Lệnh là một lời nhắc được lưu sẵn: bạn chỉ gõ tên, còn mô hình nhận được toàn bộ nội dung.
    {% elif kind == "skill" %}Kỹ năng giống một cuốn cẩm nang: mô hình chỉ thấy phần mô tả, và mở phần còn lại khi cần.
    {% elif started == "adopted" %}Agent là một vai để trợ lý đảm nhận, có nguyên tắc và danh sách lệnh riêng.
    {% elif not listed %}Agent là một trợ lý chuyên trách, có hướng dẫn riêng.
    {% else %}Agent là một trợ lý chuyên trách, có hướng dẫn riêng và chỉ dùng những công cụ ghi trong tệp của nó.{% endif %}
  - "Mọi {{ type }} của dự án đều nằm trong {{ folder }}. Bạn commit tệp này là cả nhóm dùng được."
  - >-
    {% if syntax == "TOML" %}Trong TOML, văn bản một dòng đặt trong "dấu nháy kép", còn nhiều dòng thì đặt trong """ba dấu nháy""".
    {% elif syntax == "YAML" %}Vai, các lệnh và các bước đều nằm trong khối yaml; hãy giữ đúng thụt lề khi sửa.
    {% elif syntax == "text" %}Tệp này không có phần thiết lập: toàn bộ nội dung là lời nhắc viết bằng lời thường.
    {% else %}Phần thiết lập nằm giữa hai dòng ---, phần còn lại là lời nhắc viết bằng lời thường.{% endif %}
  - "{% if placeholders.input %}Trong lời nhắc, {{ placeholders.input }} được thay bằng nội dung bạn nhập.{% endif %}"
  - "{% if placeholders.file %}{{ placeholders.file }} chèn nội dung của một tệp.{% endif %}"
  - "{% if placeholders.shell %}{{ placeholders.shell }} chạy một lệnh shell và chèn kết quả vào.{% endif %}"
  - "Bạn cứ sửa tệp tùy ý, rồi chạy `catalog check` để chắc rằng nó vẫn nạp được."

words:
  endings: {}
  joints: và, hoặc
  breaks: rồi, sau đó, nhưng
  negations: không, đừng, cấm, tránh
  openers: hãy, vui lòng, đầu tiên, tiếp theo, cuối cùng, tự động, luôn, chỉ, cần, phải, sẽ, giúp
  runners: chạy, chạy lệnh, thực thi, thực thi lệnh, lấy kết quả của
  tool_markers: dùng, sử dụng, bằng, gọi
  noun_tails: của, trong
  empty: và, hoặc, của, cho, với, để, trong, các, những, một, tôi, giúp, làm, cái, gì, đó, việc, vài, mọi, thứ, linh, tinh, nếu, khi, rồi

rules:
  - {verbs: "mở, tạo, gửi", with: 'pull request|\bpr\b|nhánh', roles: [shell]}
  - {verbs: "nâng cấp, cập nhật", with: 'thư viện|gói|phụ thuộc', roles: [read, list, edit, shell]}
  - {verbs: "đảm bảo, bảo đảm", with: 'test|kiểm thử', roles: [shell]}
  - {verbs: "tìm, tra, search", with: 'trên (?:web|mạng)|kiếm web|internet|google|trực tuyến', roles: [web-search]}
  - {verbs: "tải, đọc, mở, lấy, truy cập, gọi", with: 'https?://|\burl\b|trang web|đường link|gọi api', roles: [fetch]}
  - {verbs: "chạy, thực thi, cài đặt, biên dịch, khởi động", roles: [shell]}
  - {verbs: "xóa, xoá, di chuyển, đổi tên, sao chép", with: '^(?:(?!trong |khỏi )\S+ ){1,4}(?:tệp|file|thư mục)', roles: [shell]}
  - {verbs: "viết, tạo, ghi, xuất", with: '(?:vào|ra|thành) (?:\S+ ){0,2}(?:tệp|file|<file>)|^\S+ (?:một |các )?(?:tệp|file|<file>)', roles: [create]}
  - {verbs: "viết, tạo", with: 'tóm tắt|câu trả lời|danh sách|lời giải thích|nhận xét|^viết báo cáo', roles: []}
  - {verbs: "sửa, chỉnh, cập nhật, thay, đổi, thêm, xóa, xoá, viết lại, tái cấu trúc, bổ sung, nâng cấp", roles: [read, edit]}
  - {verbs: "tạo, viết, ghi, lưu, sinh", roles: [create]}
  - {verbs: "tìm, tra cứu, quét", roles: [search, list]}
  - {verbs: liệt kê, with: 'tệp|file|thư mục', roles: [list]}
  - {verbs: "đọc, xem, mở, phân tích, kiểm tra, rà soát, đánh giá", roles: [read, list]}
  - {verbs: "tóm tắt, giải thích, so sánh, đếm, dịch, trích xuất", with: 'tệp|file|thư mục|mã nguồn|code|dự án|tài liệu|log|<file>', roles: [read, list]}
  - {verbs: "hỏi, xác nhận", roles: [ask]}
  - {verbs: "giao việc, ủy quyền, uỷ quyền", roles: [delegate]}
  - {verbs: "tóm tắt, giải thích, so sánh, đếm, dịch, trích xuất, liệt kê, báo cáo, gợi ý, đề xuất, trả lời, hiển thị, phân loại, sắp xếp", roles: []}
